//! Beans as people type them: by our names, or by those printed on the cards.

use meeplekit_core::{Field, Result, listed};

use crate::pieces::cards::Counts;
use crate::pieces::components::{BEAN_NAMES, Bean, CARDS, KINDS, PRINTED_NAMES};

/// No count of cards can pass this.
pub const MOST: u8 = CARDS as u8;

const SPELLINGS: [&str; 2 * KINDS] = listed!(2 * KINDS, |index| [BEAN_NAMES, PRINTED_NAMES]
    [index / KINDS][index % KINDS]);

impl Bean {
    /// Reads either name of a bean.
    pub fn read(field: &Field) -> Result<Option<Self>> {
        Ok(field.name(&SPELLINGS)?.map(|index| Self::at(index % KINDS)))
    }
}

/// A list of up to `most` beans.
pub fn cards(field: &Field, most: usize) -> Result<Option<Vec<Bean>>> {
    field.list_of(0..=most, Bean::read)
}

/// A table from beans to counts.
pub fn counts(field: &Field) -> Result<Option<Counts>> {
    let mut counts = [None; KINDS];
    for (spelling, count) in field.entries(&SPELLINGS)? {
        let earlier = counts[spelling % KINDS].replace(count.int(0..=MOST)?.unwrap_or(0));
        count.ensure(earlier.is_none(), "is given twice")?;
    }
    Ok(field
        .is_given()
        .then(|| counts.map(|count| count.unwrap_or(0))))
}

/// `text`, in lower case and without spaces, with our name for each bean that goes by its printed
/// one, or by ours and "bean".
pub fn translated(mut text: String) -> String {
    for (printed, name) in PRINTED_NAMES.into_iter().zip(BEAN_NAMES) {
        text = text.replace(&printed.to_lowercase().replace(' ', ""), name);
    }
    text.replace("bean", "")
}
