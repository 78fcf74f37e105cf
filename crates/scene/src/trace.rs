use crate::Projection;
use nullwell_grid::{BitGrid, Vector};

/// Turns filaments of cells into smooth paths, which stay crisp at any zoom.
pub struct Tracer<'a> {
    cells: &'a BitGrid,
    /// The inner cells of the paths that have been returned so far.
    traced: BitGrid,
}

type Cell = [i64; 2];

impl<'a> Tracer<'a> {
    /// How many cells each way a place of a path is averaged over.
    const SMOOTHING: usize = 6;
    /// How far apart the places of a path may be on the screen.
    const POINTS_APART: f32 = 8.0;

    /// A tracer for the filaments that these cells form.
    pub fn new(cells: &'a BitGrid) -> Self {
        Self { cells, traced: BitGrid::new(cells.torus()) }
    }

    /// The paths through the given cells, each from fork or end to fork or end, and each only once.
    /// They have no more places than the view needs.
    pub fn paths(
        &mut self,
        through: impl IntoIterator<Item = [u32; 2]>,
        projection: &Projection,
    ) -> Vec<Vec<Vector>> {
        let mut paths = Vec::new();
        let stride = (Self::POINTS_APART / projection.points_per_cell()) as usize;
        for cell in through {
            if self.traced.get(cell) {
                continue;
            }
            let cell = cell.map(i64::from);
            if let Some([before, after]) = self.two_links(cell) {
                self.traced.set(self.wrap(cell), true);
                let mut chain = self.walk(cell, before);
                let is_loop = self.wrap(chain[chain.len() - 1]) == self.wrap(cell);
                chain.reverse();
                chain.push(cell);
                if !is_loop {
                    chain.extend(self.walk(cell, after));
                }
                paths.push(smooth(&chain, stride));
            } else {
                let forks = self.links(cell).filter(|next| *next > cell && self.two_links(*next).is_none());
                paths.extend(forks.map(|next| smooth(&[cell, next], 1)));
            }
        }
        paths
    }

    /// The cells from `next` on, up to the first that is a fork, an end, or already traced.
    fn walk(&mut self, mut last: Cell, mut next: Cell) -> Vec<Cell> {
        let mut chain = vec![next];
        while let Some([a, b]) = self.two_links(next)
            && self.traced.set(self.wrap(next), true)
        {
            (last, next) = (next, if a == last { b } else { a });
            chain.push(next);
        }
        chain
    }

    fn two_links(&self, cell: Cell) -> Option<[Cell; 2]> {
        let mut links = self.links(cell);
        let two = [links.next()?, links.next()?];
        links.next().is_none().then_some(two)
    }

    /// A cell's set neighbours, without the diagonal ones that can be reached through a side.
    fn links(&self, [row, col]: Cell) -> impl Iterator<Item = Cell> + use<> {
        const NEIGHBOURS: [Cell; 8] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];
        let neighbours = NEIGHBOURS.map(|[down, across]| [row + down, col + across]);
        let set = neighbours.map(|cell| self.cells.get(self.wrap(cell)));
        let is_link = move |direction: &usize| {
            set[*direction]
                && (direction.is_multiple_of(2) || !(set[direction - 1] || set[(direction + 1) % 8]))
        };
        (0..8).filter(is_link).map(move |direction| neighbours[direction])
    }

    fn wrap(&self, [row, col]: Cell) -> [u32; 2] {
        self.cells.torus().cell(row, col)
    }
}

fn smooth(chain: &[Cell], stride: usize) -> Vec<Vector> {
    let last = chain.len() - 1;
    let place = |index: usize| {
        // The window narrows towards the ends, which stay put so that paths still meet.
        let reach = Tracer::SMOOTHING.min(index).min(last - index);
        let weighted = (index - reach..=index + reach).map(|other| {
            let [row, col] = chain[other].map(|x| x as f64 + 0.5);
            Vector::new(row, col) * (reach + 1 - other.abs_diff(index)) as f64
        });
        weighted.sum::<Vector>() / ((reach + 1) * (reach + 1)) as f64
    };
    (0..last).step_by(stride.max(1)).chain([last]).map(place).collect()
}
