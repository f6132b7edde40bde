//! Calls into a Mine-opoly entry, and its view on the wire.
#![allow(unsafe_code)]

use joust_plugin_api::Budget;
use joust_plugin_api::abi::mineopoly::{MineopolyTable, RawCell, RawPoint, RawSetup, RawView};
use joust_plugin_api::abi::{Lifecycle, NO_ANSWER};

use super::MineMatch;
use super::engine::{RECEIVED_ITEM, SOLD_INVENTORY, color_of};
use crate::model::{EntryState, EntryTable, Match, Notice, Seat};

/// The length of a packed [`RawView`], which starts every message.
const VIEW_BYTES: usize = 28;

/// A mirror holds cells as the bytes that they are.
const CELL_BYTES: usize = 3;
const _: () = assert!(size_of::<RawCell>() == CELL_BYTES && align_of::<RawCell>() == 1);

/// After the packed view comes either 1 and every cell, or 0 and the changed cells with their indices.
pub(super) fn write_view(
    game: &MineMatch,
    seat: Seat,
    mark: &mut Option<u32>,
    message: &mut Vec<u8>,
) {
    let (grid, cells) = (game.grid(), game.grid().cells());
    let bytes = |cell: &RawCell| [cell.tile, cell.gem, cell.autominer];
    message.extend_from_slice(&pack(&game.0.view(color_of(seat))));
    let changed = mark.replace(grid.change_count()).and_then(|count| grid.changed_since(count));
    message.push(changed.is_none().into());
    match changed {
        None => message.extend(cells.iter().flat_map(bytes)),
        Some(changed) => changed.for_each(|index| {
            message.extend((index as u16).to_le_bytes());
            message.extend(bytes(&cells[index]));
        }),
    }
}

/// Brings the mirror up to date. If there is a view, the mirror has all its `size * size` cells.
fn read_view(mirror: &mut Vec<u8>, message: &[u8]) -> Option<RawView> {
    let (packed, rest) = message.split_first_chunk()?;
    match rest.split_first()? {
        (0, changed) => {
            let (cells, _) = mirror.as_chunks_mut();
            for &[low, high, tile, gem, autominer] in changed.as_chunks().0 {
                *cells.get_mut(usize::from(u16::from_le_bytes([low, high])))? =
                    [tile, gem, autominer];
            }
        }
        (_, all) => all.clone_into(mirror),
    }
    let view = unpack(packed);
    (view.size.checked_pow(2) == Some((mirror.len() / CELL_BYTES) as i32)).then_some(view)
}

impl EntryTable for MineopolyTable {
    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    fn can_act(&self) -> bool {
        self.turn_action.is_some()
    }

    fn begin(
        &self,
        entry: &mut EntryState,
        _: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: &[u8],
    ) -> Option<()> {
        let view = read_view(&mut entry.mirror, view)?;
        let rng_state = u64::from_le_bytes(std::array::from_fn(|byte| seed[byte]));
        let setup = RawSetup { rng_state, budget: budget.into() };
        if let Some(initialize) = self.initialize {
            let cells = entry.mirror.as_ptr().cast();
            // SAFETY: the handle is this table's, and the view has all its cells.
            unsafe { initialize(entry.handle(), &raw const setup, &raw const view, cells) };
        }
        Some(())
    }

    fn act(&self, entry: &mut EntryState, view: &[u8]) -> Option<u32> {
        let view = read_view(&mut entry.mirror, view)?;
        let Some(turn_action) = self.turn_action else { return Some(NO_ANSWER) };
        // SAFETY: the handle is this table's, and the view has all its cells.
        Some(unsafe { turn_action(entry.handle(), &raw const view, entry.mirror.as_ptr().cast()) })
    }

    /// Half of the actions in a grade are taken so, and packing a view costs more than playing one.
    fn act_in_host(&self, entry: &mut EntryState, game: &dyn Match, seat: Seat) -> Option<u32> {
        let game: &MineMatch = game.downcast()?;
        let (view, cells) = (game.0.view(color_of(seat)), game.grid().cells());
        let Some(turn_action) = self.turn_action else { return Some(NO_ANSWER) };
        // SAFETY: the handle is this table's, and the view has all its cells.
        Some(unsafe { turn_action(entry.handle(), &raw const view, cells.as_ptr()) })
    }

    fn notify(&self, entry: &mut EntryState, Notice { kind, value }: Notice) {
        match (kind, self.on_receive_item, self.on_sold_inventory) {
            // SAFETY: the handle is this table's.
            (RECEIVED_ITEM, Some(on_receive_item), _) => unsafe {
                on_receive_item(entry.handle(), value as u32);
            },
            // SAFETY: the handle is this table's.
            (SOLD_INVENTORY, _, Some(on_sold)) => unsafe { on_sold(entry.handle(), value) },
            _ => {}
        }
    }

    fn end(&self, entry: &mut EntryState, seat: Seat, scores: [i32; 2]) {
        if let Some(end_round) = self.end_round {
            // SAFETY: the handle is this table's.
            unsafe { end_round(entry.handle(), scores[seat], scores[seat.other()]) };
        }
    }
}

/// A bout keeps every view that it sends, so each number gets only the bytes that the rules need.
fn pack(view: &RawView) -> [u8; VIEW_BYTES] {
    let (own, other, [a, b, c, d]) = (view.position, view.opponent_position, view.inventory);
    let small = [view.color as i32, view.charge, own.x, own.y, other.x, other.y, a, b, c, d];
    let medium = [view.size, view.turn, view.prices[0], view.prices[1], view.prices[2]];
    let mut packed = [0; VIEW_BYTES];
    packed[..10].copy_from_slice(&small.map(|number| number as u8));
    packed[10..20]
        .copy_from_slice(medium.map(|number| (number as u16).to_le_bytes()).as_flattened());
    packed[20..]
        .copy_from_slice([view.score, view.opponent_score].map(i32::to_le_bytes).as_flattened());
    packed
}

fn unpack(packed: &[u8; VIEW_BYTES]) -> RawView {
    let small = |index: usize| i32::from(packed[index]);
    let medium = |index: usize| i32::from(u16::from_le_bytes(packed[10..].as_chunks().0[index]));
    let large = |index: usize| i32::from_le_bytes(packed[20..].as_chunks().0[index]);
    RawView {
        color: packed[0].into(),
        charge: small(1),
        position: RawPoint { x: small(2), y: small(3) },
        opponent_position: RawPoint { x: small(4), y: small(5) },
        inventory: [6, 7, 8, 9].map(small),
        size: medium(0),
        turn: medium(1),
        prices: [2, 3, 4].map(medium),
        score: large(0),
        opponent_score: large(1),
    }
}

#[cfg(test)]
mod tests {
    use joust_plugin_api::mineopoly::{Resource, rules};

    use super::*;

    #[test]
    fn the_largest_view_survives_packing() {
        let size = *rules::BOARD_SIZES.end();
        let view = RawView {
            size,
            color: 1,
            turn: rules::TURN_LIMIT,
            position: RawPoint { x: size - 1, y: size - 2 },
            opponent_position: RawPoint { x: size - 3, y: size - 4 },
            charge: rules::FULL_CHARGE,
            score: 2 * rules::target_score(size),
            opponent_score: -1,
            prices: Resource::ALL.map(|gem| gem.price_after(gem.start_price(), rules::TURN_LIMIT)),
            inventory: [rules::INVENTORY_SIZE, 1, 2, 3],
        };
        assert_eq!(format!("{:?}", unpack(&pack(&view))), format!("{view:?}"));
    }
}
