//! Shapes and cells as text: eight bytes of free cells, then the text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meeplekit_games::grand_carnival::cells::{CellSet, cell_name, parse_cell};
use meeplekit_games::grand_carnival::placements::{count_placements, placements};
use meeplekit_games::grand_carnival::shapes::{Orientation, Shape};

fuzz_target!(|data: &[u8]| {
    let Some((free, text)) = data.split_first_chunk() else {
        return;
    };
    let (free, text) = (u64::from_le_bytes(*free), String::from_utf8_lossy(text));
    if let Ok(cell) = parse_cell(&text) {
        assert!(cell_name(cell).eq_ignore_ascii_case(text.trim()));
    }
    if let Ok(shape) = Shape::parse(&text) {
        let placements = placements(shape, CellSet(free));
        assert_eq!(placements.len(), count_placements(shape, CellSet(free)));
        for cells in placements {
            assert_eq!(cells & !free, 0);
            let orientation = Orientation::covering(CellSet(cells)).unwrap();
            assert_eq!(Shape::parse(&orientation.drawing()), Ok(shape));
        }
    }
});
