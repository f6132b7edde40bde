//! Calls into a Mine-opoly entry, and its view on the wire.
#![allow(unsafe_code)]

use joust_plugin_api::Budget;
use joust_plugin_api::abi::NO_ANSWER;
use joust_plugin_api::abi::mineopoly::{MineopolyTable, RawCell, RawPoint, RawSetup, RawView};
use joust_plugin_api::mineopoly::JavaRandom;

use super::Mineopoly;
use super::engine::{RECEIVED_ITEM, SOLD_INVENTORY, color_of};
use crate::model::{Boundary, Instance, Notice, Seat, Seed};

/// A player's view. There are always `raw.size * raw.size` cells.
pub struct View<'a> {
    raw: RawView,
    cells: &'a [RawCell],
}

/// The length of a packed [`RawView`], which starts every message.
const VIEW_BYTES: usize = 28;

impl Boundary for Mineopoly {
    type Table = MineopolyTable;
    type View<'a> = View<'a>;
    type Mirror = Vec<RawCell>;

    fn is_playable(table: &MineopolyTable) -> bool {
        table.turn_action.is_some()
    }

    #[inline]
    fn view(&self, seat: Seat) -> View<'_> {
        View { raw: self.0.view(color_of(seat)), cells: self.grid().cells() }
    }

    fn generator_seed(&self, _: Seat) -> [u8; 32] {
        // Only the generator's 48 bits leave the host, not the whole seed.
        let state = JavaRandom::new(self.0.seed()).state().to_le_bytes();
        std::array::from_fn(|byte| state.get(byte).copied().unwrap_or(0))
    }

    fn seed(&self) -> Seed {
        Seed(self.0.seed())
    }

    /// After the packed view comes either 1 and every cell, or 0 and the changed cells with their indices.
    #[inline]
    fn write_view(&self, seat: Seat, mark: &mut Option<u32>, message: &mut Vec<u8>) {
        let View { raw, cells } = self.view(seat);
        let bytes = |cell: &RawCell| [cell.tile, cell.gem, cell.autominer];
        message.extend_from_slice(&pack(&raw));
        let changed = mark
            .replace(self.grid().change_count())
            .and_then(|count| self.grid().changed_since(count));
        message.push(changed.is_none().into());
        match changed {
            None => message.extend(cells.iter().flat_map(bytes)),
            Some(changed) => changed.for_each(|index| {
                message.extend((index as u16).to_le_bytes());
                message.extend(bytes(&cells[index]));
            }),
        }
    }

    #[inline]
    fn read_view<'a>(cells: &'a mut Vec<RawCell>, message: &[u8]) -> Option<View<'a>> {
        let (packed, rest) = message.split_first_chunk()?;
        let raw = unpack(packed);
        match rest.split_first()? {
            (0, changed) => {
                for &[low, high, tile, gem, autominer] in changed.as_chunks().0 {
                    *cells.get_mut(usize::from(u16::from_le_bytes([low, high])))? =
                        RawCell { tile, gem, autominer };
                }
            }
            (_, all) => {
                *cells = all
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&[tile, gem, autominer]| RawCell { tile, gem, autominer })
                    .collect();
            }
        }
        (raw.size.checked_pow(2) == Some(cells.len() as i32)).then_some(View { raw, cells })
    }

    fn call_begin(
        entry: &mut Instance<MineopolyTable>,
        _: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: View,
    ) {
        let rng_state = u64::from_le_bytes(std::array::from_fn(|byte| seed[byte]));
        let setup = RawSetup { rng_state, budget: budget.into() };
        if let Some(initialize) = entry.table().initialize {
            // SAFETY: the handle is this table's, and the view has all its cells.
            unsafe {
                initialize(
                    entry.handle(),
                    &raw const setup,
                    &raw const view.raw,
                    view.cells.as_ptr(),
                );
            };
        }
    }

    #[inline]
    fn call_act(entry: &mut Instance<MineopolyTable>, view: &View) -> u32 {
        let Some(turn_action) = entry.table().turn_action else { return NO_ANSWER };
        // SAFETY: the handle is this table's, and the view has all its cells.
        unsafe { turn_action(entry.handle(), &raw const view.raw, view.cells.as_ptr()) }
    }

    fn call_notice(entry: &mut Instance<MineopolyTable>, Notice { kind, value }: Notice) {
        let table = entry.table();
        match (kind, table.on_receive_item, table.on_sold_inventory) {
            // SAFETY: the handle is this table's.
            (RECEIVED_ITEM, Some(on_receive_item), _) => unsafe {
                on_receive_item(entry.handle(), value as u32);
            },
            // SAFETY: the handle is this table's.
            (SOLD_INVENTORY, _, Some(on_sold)) => unsafe { on_sold(entry.handle(), value) },
            _ => {}
        }
    }

    fn call_end(entry: &mut Instance<MineopolyTable>, seat: Seat, scores: [i32; 2]) {
        if let Some(end_round) = entry.table().end_round {
            // SAFETY: the handle is this table's.
            unsafe { end_round(entry.handle(), scores[seat], scores[seat.other()]) };
        }
    }
}

/// A bout keeps every view that it sends, so each number gets only the bytes that the rules need.
#[inline]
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

#[inline]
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
