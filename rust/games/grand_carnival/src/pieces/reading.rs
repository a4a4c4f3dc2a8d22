//! Readers for the values that components files and positions share.

use meeplekit_core::{Field, Result};

use crate::kernels::cells::{Cell, CellSet, parse_cell};
use crate::kernels::shapes::{SHAPES, Shape};

/// The most barkers, and the most attractions of a shape or a size.
pub const MOST_PIECES: u8 = 20;

/// Text, as `parse` reads it.
pub fn parsed<T>(
    field: &Field,
    parse: fn(&str) -> std::result::Result<T, String>,
) -> Result<Option<T>> {
    field
        .text()?
        .map(|text| parse(text).map_err(|fault| field.error(fault)))
        .transpose()
}

/// A cell's name.
pub fn cell(field: &Field) -> Result<Option<Cell>> {
    parsed(field, parse_cell)
}

/// A list of up to `most` members of a set, as its bits. `read` gives each one's bit number.
pub fn set(
    field: &Field,
    most: usize,
    read: impl Fn(&Field) -> Result<Option<usize>>,
) -> Result<Option<u64>> {
    let mut set = 0;
    for item in field.list(0..=most)?.into_iter().flatten() {
        let member = 1 << item.required(&read)?;
        item.ensure(set & member == 0, "is given twice")?;
        set |= member;
    }
    Ok(field.is_given().then_some(set))
}

/// A list of cells' names.
pub fn cells(field: &Field) -> Result<Option<CellSet>> {
    Ok(set(field, 64, cell)?.map(CellSet))
}

/// The entries of a table whose keys the user chooses, `most` at most.
pub fn free_entries<'a>(table: &Field<'a>, most: usize) -> Result<Vec<(&'a str, Field<'a>)>> {
    let Some(entries) = table.value().and_then(|value| value.as_object()) else {
        return table.only(&[]).map(|()| Vec::new());
    };
    table.ensure(
        entries.len() <= most,
        format_args!("may have {most} keys at most, not {}", entries.len()),
    )?;
    // Not by `get` alone, to which two drawings that differ in their spaces are one name.
    let entry = |(key, value): (&'a String, _)| (key.as_str(), table.get(key).with_value(value));
    Ok(entries.iter().map(entry).collect())
}

/// A table from shapes, named or drawn, to counts.
pub fn shape_counts(table: &Field) -> Result<Vec<(Shape, u8)>> {
    let mut counts: Vec<(Shape, u8)> = Vec::new();
    for (key, count) in free_entries(table, 2 * SHAPES)? {
        let shape = Shape::parse(key).map_err(|fault| table.error(fault))?;
        let is_new = counts.iter().all(|&(seen, _)| seen != shape);
        count.ensure(
            is_new,
            format_args!("the shape {} is given twice", shape.name()),
        )?;
        counts.extend(count.int(0..=MOST_PIECES)?.map(|count| (shape, count)));
    }
    Ok(counts)
}

/// A list of up to `most` different `names`, as their indices in the order given.
pub fn distinct_names(field: &Field, names: &[&str], most: usize) -> Result<Option<Vec<usize>>> {
    let mut seen = Vec::new();
    field.list_of(0..=most, |item| {
        let index = item.name(names)?;
        item.ensure(!seen.contains(&index), "is given twice")?;
        seen.push(index);
        Ok(index)
    })
}

#[cfg(test)]
mod tests {
    use meeplekit_core::json;

    use super::*;

    #[test]
    fn drawings_that_differ_in_their_spaces_keep_their_own_counts() {
        let table = json!({"###/#  ": 1, "###/ # ": 3});
        let counts = shape_counts(&Field::new("", &table)).unwrap();
        let named = counts.iter().map(|&(shape, count)| (shape.name(), count));
        assert_eq!(Vec::from_iter(named), [("l4", 1), ("t4", 3)]);
    }
}
