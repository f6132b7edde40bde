//! A Mine-opoly entry of version 1, which uses every action. Never update this file.
//!
//! Each `unsafe` block is sound because the host passes what `create` made, and valid data.

#[path = "../witness.rs"]
mod witness;

use abi_stable::prefix_type::PrefixTypeTrait;
use joust_plugin_api::{Instance, MineopolyTable, RawCell, RawSetup, RawView, Root, RootRef};
use witness::Witness;

#[abi_stable::export_root_module]
fn root() -> RootRef<MineopolyTable> {
    let table = MineopolyTable {
        lifecycle: witness::lifecycle::<MineopolyTable>(),
        initialize: Some(initialize),
        turn_action: Some(turn_action),
        on_receive_item: Some(on_receive_item),
        on_sold_inventory: Some(on_sold_inventory),
        end_round: Some(end_round),
    };
    Root { table }.leak_into_prefix()
}

unsafe fn look<'a>(witness: &mut Witness, view: &RawView, cells: *const RawCell) -> &'a [RawCell] {
    let cells = unsafe { std::slice::from_raw_parts(cells, (view.size * view.size) as usize) };
    let (own, other) = (view.position, view.opponent_position);
    let numbers = [view.size, view.color as i32, view.turn, own.x, own.y, other.x, other.y]
        .into_iter()
        .chain([view.charge, view.score, view.opponent_score]);
    witness.see(numbers.chain(view.prices).chain(view.inventory).map(|number| number as u32));
    witness.see(cells.iter().flat_map(|cell| [cell.tile, cell.gem, cell.autominer]).map(u32::from));
    cells
}

/// Fetches an autominer, puts it down in turn 40, and mines and sells.
fn plan(view: &RawView, cells: &[RawCell]) -> u32 {
    let fetching = view.turn < 25 && view.inventory[3] == 0;
    let full = view.inventory.iter().sum::<i32>() == 5;
    let wanted = |cell: &RawCell| match (fetching, full) {
        (true, _) => cell.autominer == 1,
        (_, true) => u32::from(cell.tile) == 1 + view.color,
        _ => cell.tile >= 4 || cell.gem != 255,
    };
    let nearest = (0..)
        .zip(cells)
        .filter(|(_, cell)| wanted(cell))
        .map(|(at, cell)| {
            (at % view.size - view.position.x, at / view.size - view.position.y, cell)
        })
        .min_by_key(|(dx, dy, _)| dx.abs() + dy.abs());
    match nearest {
        _ if view.turn == 40 => 7,
        None => 8,
        Some((1.., _, _)) => 2,
        Some((..=-1, _, _)) => 3,
        Some((_, 1.., _)) => 0,
        Some((_, ..=-1, _)) => 1,
        Some(_) if fetching => 6,
        Some((_, _, cell)) if cell.gem != 255 => 5,
        Some(_) => 4,
    }
}

unsafe extern "C" fn initialize(
    instance: *mut Instance,
    setup: *const RawSetup,
    view: *const RawView,
    cells: *const RawCell,
) {
    let (witness, setup) = unsafe { (Witness::of(instance), *setup) };
    unsafe { look(witness, &*view, cells) };
    witness.say(&format!("initialize {}", setup.rng_state));
    witness.begin(setup.budget);
}

unsafe extern "C" fn turn_action(
    instance: *mut Instance,
    view: *const RawView,
    cells: *const RawCell,
) -> u32 {
    let (witness, view) = unsafe { (Witness::of(instance), &*view) };
    let cells = unsafe { look(witness, view, cells) };
    // Now and then it tries any action at all.
    let whim = witness.digest >> 16;
    witness.answer(if whim % 8 == 0 { whim % 9 } else { plan(view, cells) })
}

unsafe extern "C" fn on_receive_item(instance: *mut Instance, item: u32) {
    unsafe { Witness::of(instance) }.say(&format!("on_receive_item {item}"));
}

unsafe extern "C" fn on_sold_inventory(instance: *mut Instance, total: i32) {
    unsafe { Witness::of(instance) }.say(&format!("on_sold_inventory {total}"));
}

unsafe extern "C" fn end_round(instance: *mut Instance, score: i32, opponent_score: i32) {
    unsafe { Witness::of(instance) }.say(&format!("end_round {score} {opponent_score}"));
}
