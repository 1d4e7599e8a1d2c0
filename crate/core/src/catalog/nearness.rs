//! Whether two names are near enough that one may have been meant for the other.

/// Longer names are compared by their starts.
const LETTERS: usize = 48;
/// What DOS keeps of a name that it cuts.
const DOS_LETTERS: usize = 8;
/// A shorter name is found within others by chance.
const TELLING_LETTERS: usize = 4;
/// A shorter name is one slip away from too many others.
const LEAST_LETTERS: usize = 3;
/// Names in one archive often differ only in their last two or three letters, so a further slip takes so many.
const LETTERS_PER_SLIP: usize = 12;

/// A name in lower case, without its extension.
pub(super) struct Spelling<'a> {
    letters: &'a [u8],
    /// A bit for each letter that it has, which rules most pairs out without comparing them.
    alphabet: u128,
}

impl<'a> Spelling<'a> {
    pub fn of(key: &'a str) -> Self {
        let letters = &key.as_bytes()[..key.len().min(LETTERS)];
        let alphabet = letters.iter().fold(0, |alphabet, letter| alphabet | 1 << (letter % 128));
        Self { letters, alphabet }
    }

    /// How far another name is from this one, if it is near.
    pub fn distance_to(&self, other: &Self) -> Option<usize> {
        if self.is_cut_to(other) || other.is_cut_to(self) {
            return Some(1);
        }
        let excess = self.letters.len().abs_diff(other.letters.len());
        if self.is_mostly(other) || other.is_mostly(self) {
            return Some(excess);
        }
        let lacking = (self.alphabet & !other.alphabet).count_ones() as usize;
        let surplus = (other.alphabet & !self.alphabet).count_ones() as usize;
        let allowed = self.allowed_slips();
        if excess.max(lacking).max(surplus) > allowed {
            return None;
        }
        Some(slips_between(self.letters, other.letters)).filter(|&slips| slips <= allowed)
    }

    fn allowed_slips(&self) -> usize {
        let length = self.letters.len();
        if length < LEAST_LETTERS { 0 } else { 1 + length / LETTERS_PER_SLIP }
    }

    fn is_cut_to(&self, start: &Self) -> bool {
        let is_longer = self.letters.len() > DOS_LETTERS;
        is_longer && start.letters == &self.letters[..DOS_LETTERS]
    }

    /// Whether it holds another name, which is at least half of it.
    fn is_mostly(&self, part: &Self) -> bool {
        let length = part.letters.len();
        length >= TELLING_LETTERS
            && 2 * length >= self.letters.len()
            && part.alphabet & !self.alphabet == 0
            && self.letters.windows(length).any(|window| window == part.letters)
    }
}

/// A slip adds, drops or changes a letter, or swaps two neighbours: the optimal string alignment distance.
fn slips_between(from: &[u8], to: &[u8]) -> usize {
    let mut row: [usize; LETTERS + 1] = core::array::from_fn(|length| length);
    let mut above = row;
    for (done, &letter) in from.iter().enumerate() {
        let two_above = core::mem::replace(&mut above, row);
        row[0] = done + 1;
        for (at, &other) in to.iter().enumerate() {
            let by_changing = above[at] + usize::from(letter != other);
            let by_adding_or_dropping = row[at].min(above[at + 1]) + 1;
            let is_swap = done > 0 && at > 0 && letter == to[at - 1] && other == from[done - 1];
            let by_swapping = if is_swap { two_above[at - 1] + 1 } else { usize::MAX };
            row[at + 1] = by_changing.min(by_adding_or_dropping).min(by_swapping);
        }
    }
    row[to.len()]
}
