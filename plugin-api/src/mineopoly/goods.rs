use std::fmt;

use super::rules::INVENTORY_SIZE;

/// A kind of ore, and of the gem that it leaves.
///
/// ```
/// use joust_plugin_api::mineopoly::Resource;
///
/// assert_eq!(Resource::Diamond.hits_to_mine(), 3);
/// assert_eq!(Resource::Ruby.price_after(390, 10), Resource::Ruby.top_price());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Resource {
    /// The dearest, found furthest from the centre.
    Diamond,
    /// Between the other two in every way.
    Emerald,
    /// The cheapest, found nearest to the centre.
    Ruby,
}

impl Resource {
    /// All three, dearest first. `resource as usize` is the index into this.
    pub const ALL: [Self; 3] = [Self::Diamond, Self::Emerald, Self::Ruby];

    /// How many hits turn the ore into a gem.
    #[inline]
    pub const fn hits_to_mine(self) -> i32 {
        [3, 2, 1][self as usize]
    }

    /// The price in the first turn.
    #[inline]
    pub const fn start_price(self) -> i32 {
        [150, 100, 50][self as usize]
    }

    /// How much the price rises in each turn.
    #[inline]
    pub const fn price_rise(self) -> i32 {
        [5, 4, 3][self as usize]
    }

    /// The price at which it stops rising.
    #[inline]
    pub const fn top_price(self) -> i32 {
        [500, 450, 400][self as usize]
    }

    /// What `price` becomes in `turns` turns without a sale.
    #[inline]
    pub fn price_after(self, price: i32, turns: i32) -> i32 {
        (price + turns * self.price_rise()).min(self.top_price())
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["diamond", "emerald", "ruby"][*self as usize])
    }
}

/// Something that a robot can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// A mined gem, to be sold at a market.
    Gem(Resource),
    /// A machine that mines where it is put down. It is never sold.
    Autominer,
}

impl Item {
    /// Every kind of item: the gems, dearest first, and then the autominer.
    pub const ALL: [Self; 4] = [
        Self::Gem(Resource::Diamond),
        Self::Gem(Resource::Emerald),
        Self::Gem(Resource::Ruby),
        Self::Autominer,
    ];

    /// The item's index in [`Item::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Gem(resource) => resource as usize,
            Self::Autominer => 3,
        }
    }
}

impl From<Resource> for Item {
    #[inline]
    fn from(resource: Resource) -> Self {
        Self::Gem(resource)
    }
}

/// What a robot carries.
///
/// ```
/// use joust_plugin_api::mineopoly::{Item, Resource, Scenario};
///
/// let scenario = Scenario::new(14).carrying(Resource::Ruby, 2).carrying(Item::Autominer, 1);
/// let inventory = scenario.view().inventory();
/// assert_eq!((inventory.count(Resource::Ruby), inventory.gems(), inventory.room()), (2, 2, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventory(pub(super) [i32; 4]);

impl Inventory {
    /// How many of an [`Item`], or gems of a [`Resource`], it holds.
    #[inline]
    pub fn count(self, item: impl Into<Item>) -> i32 {
        self.0[item.into().index()]
    }

    /// How many gems it holds, of all kinds.
    #[inline]
    pub fn gems(self) -> i32 {
        self.0[..3].iter().sum()
    }

    /// How many more items fit.
    #[inline]
    pub fn room(self) -> i32 {
        INVENTORY_SIZE - self.0.iter().sum::<i32>()
    }

    /// Whether nothing more fits.
    #[inline]
    pub fn is_full(self) -> bool {
        self.room() <= 0
    }
}
