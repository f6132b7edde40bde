//! Writes `joust_abi.h`: the types by cbindgen, and the constants from the API's own values.

use std::fmt::Debug;

use cbindgen::{Builder, Config, DocumentationStyle, ItemType, Language, Style};
use joust_plugin_api::abi::ABI_VERSION;
use joust_plugin_api::abi::mineopoly::NO_GEM;
use joust_plugin_api::draw::Ink;
use joust_plugin_api::mineopoly::{Action, Color, Item, Resource, Tile, rules};
use joust_plugin_api::musketeers::Side;
use joust_tests::root;

const BANNER: &str =
    "// Version 1 of Joust's binary boundary, generated from its Rust types. Do not edit it.";
const TABLES: [&str; 4] = ["MineopolyTable", "MusketeersTable", "PlayerTable", "Services"];
const PARTS: [&str; 11] = [
    "Failure",
    "Lifecycle",
    "RawAgentSetup",
    "RawBudget",
    "RawCell",
    "RawPlayerSetup",
    "RawPoint",
    "RawPosition",
    "RawSetup",
    "RawTurn",
    "RawView",
];

pub fn header() -> String {
    let mut config = Config {
        language: Language::C,
        style: Style::Both,
        documentation_style: DocumentationStyle::C99,
        tab_width: 4,
        no_includes: true,
        sys_includes: vec!["stdint.h".into()],
        include_guard: Some("JOUST_ABI_H".into()),
        header: Some(BANNER.into()),
        after_includes: Some(constants()),
        ..Config::default()
    };
    config.export.item_types = vec![ItemType::Structs];
    config.export.include = TABLES.map(String::from).into();
    config.export.exclude = vec!["Instance".into()];
    let prefixed = |name: &str| (name.into(), format!("Joust{}", name.trim_start_matches("Raw")));
    config.export.rename = TABLES.into_iter().chain(PARTS).map(prefixed).collect();
    config.export.rename.insert("Instance".into(), "void".into());

    let source = root().join("plugin-api/src/abi/mod.rs");
    let mut header = Vec::new();
    Builder::new().with_config(config).with_src(source).generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

fn constants() -> String {
    let per_gem = |name, value: fn(Resource) -> i32| {
        Resource::ALL.map(|gem| define(&format!("{name}_{}", upper_case(gem)), value(gem))).concat()
    };
    let numbers = [
        ("INVENTORY_SIZE", rules::INVENTORY_SIZE),
        ("FULL_CHARGE", rules::FULL_CHARGE),
        ("RECHARGE_PER_TURN", rules::RECHARGE_PER_TURN),
        ("AUTOMINER_PERIOD", rules::AUTOMINER_PERIOD),
        ("TURN_LIMIT", rules::TURN_LIMIT),
        ("TARGET_SCORE_PER_TILE", rules::target_score(1)),
    ];
    let groups = [
        ("The `version` of a table.", define("ABI_VERSION", ABI_VERSION as i32)),
        ("What `turn_action` answers.", codes("ACTION", &Action::ALL)),
        ("A view's `color`.", codes("COLOR", &Color::ALL)),
        ("A cell's `tile`.", codes("TILE", &Tile::ALL)),
        (
            "A cell's `gem`, and the index into `prices`.",
            codes("GEM", &Resource::ALL) + &define("NO_GEM", NO_GEM.into()),
        ),
        ("What is picked up, and the index into `inventory`.", codes("ITEM", &Item::ALL)),
        ("Mine-opoly's rules.", numbers.map(|(name, value)| define(name, value)).concat()),
        ("How many hits turn ore into a gem.", per_gem("HITS", Resource::hits_to_mine)),
        ("The price in the first turn.", per_gem("START_PRICE", Resource::start_price)),
        ("How much a price rises in a turn.", per_gem("PRICE_RISE", Resource::price_rise)),
        ("Where a price stops rising.", per_gem("TOP_PRICE", Resource::top_price)),
        ("A side in Three Musketeers.", codes("SIDE", &Side::ALL)),
        ("A colour to draw in.", codes("INK", &Ink::ALL)),
    ];
    groups.map(|(comment, defines)| format!("\n// {comment}\n{defines}")).concat().trim_end().into()
}

/// A constant for each of `all`, whose code is its index.
fn codes(prefix: &str, all: &[impl Debug]) -> String {
    let constant = |(value, code)| define(&format!("{prefix}_{}", upper_case(value)), code);
    all.iter().zip(0..).map(constant).collect()
}

fn define(name: &str, value: i32) -> String {
    format!("#define JOUST_{name} {value}\n")
}

/// `Ore(Ruby)` as `ORE_RUBY`.
fn upper_case(value: impl Debug) -> String {
    let mut name = String::new();
    for letter in format!("{value:?}").chars().filter(char::is_ascii_alphabetic) {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_uppercase());
    }
    name
}
