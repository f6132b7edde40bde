//! Where the gems are, and which are close to one another.

use std::cell::OnceCell;

use joust_plugin_api::mineopoly::{Point, Resource, View, rules};

/// More than two robots can mine in a game. It keeps a huge board as cheap to plan as a small one.
pub const MOST_SITES: usize = 512;

/// An index into [`Field::sites`].
pub type SiteId = u16;

/// A tile that began as ore.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub at: Point,
    pub kind: Resource,
    /// The turns that it takes to mine and pick up its gem, or `None` once that is gone.
    pub work: Option<i32>,
}

/// The sites of each kind, nearest first.
type Neighbours = [Vec<SiteId>; 3];

/// The sites nearest to the robot's markets.
#[derive(Debug, Default)]
pub struct Field {
    size: i32,
    sites: Vec<Site>,
    /// By tile, and sorted when first asked for.
    neighbours: Vec<OnceCell<Box<Neighbours>>>,
}

impl Field {
    pub fn new(view: &View) -> Self {
        let size = view.size();
        let [first, second] = rules::markets(size, view.color());
        let mut sites: Vec<_> =
            view.ores().map(|(at, kind)| Site { at, kind, work: work_at(view, at) }).collect();
        sites.sort_by_key(|site| site.at.distance(first).min(site.at.distance(second)));
        sites.truncate(MOST_SITES);
        Self { size, sites, neighbours: vec![OnceCell::new(); (size * size) as usize] }
    }

    /// Catches up with `view`, and returns how many gems of each kind the other robot has taken.
    pub fn update(&mut self, view: &View) -> [i32; 3] {
        let mut taken = [0; 3];
        for site in self.sites.iter_mut().filter(|site| site.work.is_some()) {
            site.work = work_at(view, site.at);
            if site.work.is_none() && site.at != view.position() {
                taken[site.kind as usize] += 1;
            }
        }
        taken
    }

    /// The sites that still have their gem.
    pub fn remaining(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(|site| site.work.is_some())
    }

    pub fn site(&self, id: SiteId) -> Site {
        self.sites[usize::from(id)]
    }

    /// One of the rechargers.
    pub fn centre(&self) -> Point {
        rules::rechargers(self.size)[0]
    }

    /// The moves from `from` to the nearest recharger.
    pub fn to_centre(&self, from: Point) -> i32 {
        let high = self.size / 2;
        let along = |coordinate: i32| (coordinate - high).max(high - 1 - coordinate);
        along(from.x) + along(from.y)
    }

    /// The sites by their distance from `from`. The four rechargers count as one place.
    pub fn neighbours(&self, from: Point) -> &Neighbours {
        self.neighbours[(from.y * self.size + from.x) as usize].get_or_init(|| {
            let in_centre = self.to_centre(from) == 0;
            let distance = |to| if in_centre { self.to_centre(to) } else { from.distance(to) };
            let mut by_distance: Vec<_> = (self.sites.iter().zip(0..))
                .filter(|(site, _)| site.work.is_some())
                .map(|(site, id): (_, u32)| (distance(site.at) as u32) << SiteId::BITS | id)
                .collect();
            by_distance.sort_unstable();
            let mut neighbours = Box::<Neighbours>::default();
            for id in by_distance.into_iter().map(|key| key as SiteId) {
                neighbours[self.site(id).kind as usize].push(id);
            }
            neighbours
        })
    }
}

fn work_at(view: &View, at: Point) -> Option<i32> {
    let hits = view.tile_at(at)?.ore().map(Resource::hits_to_mine);
    hits.or_else(|| view.gem_at(at).map(|_| 0)).map(|hits| hits + 1)
}
