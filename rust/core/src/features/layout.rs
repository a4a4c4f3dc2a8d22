//! Which inputs a game has, and their names.

use std::ops::RangeInclusive;

/// One way in which the cases of a group differ.
#[derive(Clone, Copy, Debug)]
pub enum Axis {
    /// By a whole number. The last also stands for all greater ones.
    Counted {
        /// The least.
        first: usize,
        /// How many there are.
        len: usize,
    },
    /// By one of these names.
    Named(&'static [&'static str]),
}

impl Axis {
    const fn len(self) -> usize {
        match self {
            Self::Counted { len, .. } => len,
            Self::Named(names) => names.len(),
        }
    }

    fn label(self, index: usize) -> String {
        match self {
            Self::Counted { first, .. } => (first + index).to_string(),
            Self::Named(names) => names[index].to_lowercase(),
        }
    }
}

/// Inputs that stand together: a few numbers, for each of some cases.
#[derive(Debug)]
pub struct Group {
    /// Its name, in any case.
    pub name: &'static str,
    /// What tells its cases apart, the slowest first.
    pub axes: &'static [Axis],
    /// The names of a case's numbers; none if it has just one.
    pub parts: &'static [&'static str],
    /// How many cases can be other than 0 at once; 0 if all can.
    pub picks: usize,
    /// The version of the features that added it; 0 if it was always there.
    pub since: u32,
}

impl Group {
    /// The numbers of one case.
    pub const fn width(&self) -> usize {
        self.parts.len() + self.parts.is_empty() as usize
    }

    pub(super) const fn cases(&self) -> usize {
        let (mut cases, mut axis) = (1, 0);
        while axis < self.axes.len() {
            cases *= self.axes[axis].len();
            axis += 1;
        }
        cases
    }

    /// How many inputs it has.
    pub const fn places(&self) -> usize {
        self.cases() * self.width()
    }

    pub(super) const fn slots(&self) -> usize {
        match self.picks {
            0 => self.places(),
            picks => picks * self.width(),
        }
    }

    /// The name of one of its inputs, such as `crop[blue][3]` or `time.left`.
    pub fn input_name(&self, place: usize) -> String {
        let part = self.parts.get(place % self.width());
        let mut name = part.map_or(String::new(), |part| format!(".{part}"));
        let mut case = place / self.width();
        for axis in self.axes.iter().rev() {
            name = format!("[{}]{name}", axis.label(case % axis.len()));
            case /= axis.len();
        }
        self.name.to_lowercase() + &name
    }
}

/// A game's inputs. Every trained network keeps its meaning: a group that is added names a new
/// version, and a correction applies only from a new version on.
#[derive(Debug)]
pub struct Layout {
    /// From the oldest version that is read to the present one.
    pub versions: RangeInclusive<u32>,
    /// The groups of the shared row.
    pub shared: &'static [Group],
    /// Those of a seat's.
    pub own: &'static [Group],
    /// Whether a network reads the mean of the rivals' rows beside a seat's own.
    pub reads_rivals: bool,
}
