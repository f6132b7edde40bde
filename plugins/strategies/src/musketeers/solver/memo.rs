//! The search's transposition table.

/// Remembers one truth value for each key, as far as there is room. It starts empty and grows with
/// use, so that an easy game touches little memory.
pub struct Memo {
    /// A key and, in the lowest bit, its value. No key is zero.
    slots: Vec<u64>,
    max_slots: usize,
    inserted: usize,
}

impl Memo {
    const MIN_SLOTS: usize = 1 << 10;

    /// A memo that grows to at most `max_bytes`, and briefly holds a quarter more as it does.
    pub fn new(max_bytes: usize) -> Self {
        Self { slots: Vec::new(), max_slots: max_bytes / size_of::<u64>(), inserted: 0 }
    }

    pub fn get(&self, key: u64) -> Option<bool> {
        let entry = self.slots.get(self.slot(key))?;
        (entry >> 1 == key).then_some(entry & 1 != 0)
    }

    pub fn insert(&mut self, key: u64, value: bool) {
        let len = self.slots.len();
        if len == 0 || (self.inserted > len / 2 && len * 4 <= self.max_slots) {
            let old = std::mem::replace(&mut self.slots, vec![0; Self::MIN_SLOTS.max(len * 4)]);
            old.into_iter().filter(|&entry| entry != 0).for_each(|entry| self.store(entry));
        }
        self.inserted += 1;
        self.store(key << 1 | u64::from(value));
    }

    fn store(&mut self, entry: u64) {
        let slot = self.slot(entry >> 1);
        self.slots[slot] = entry;
    }

    fn slot(&self, key: u64) -> usize {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }
}
