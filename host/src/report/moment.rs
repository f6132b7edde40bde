//! A saved game at one turn, for a terminal.

use std::fmt::{self, Display};

use serde::Serialize;

use super::game::{result_line, seated};
use crate::assessment::mistakes::Mistake;
use crate::model::{Drawing, Participant, Printout, Record, Seat, Window};
use crate::support::text::{Label, counted, printable};

/// In a window, the lines that the board leaves for the title, for what happens, and for the cursor.
const ROWS_AROUND_THE_BOARD: usize = 8;

const IN_PART: &str = " (not all of it was kept)";

/// The board after `turn` complete turns, what happened next, and at the end the result.
///
/// Given a window, it keeps within that. Only the result is never cut.
pub fn describe(record: &Record, turn: Option<u32>, window: Option<Window>) -> String {
    let game = record.game_at(turn);
    let (now, last) = (game.turns(), record.outcome.turns);
    let [first, second] = Seat::BOTH.map(|seat| seated(record, seat));
    let mut title =
        format!("{}, seed {}: {first} v {second}", record.game().title, record.start.seed());
    let progress = format!(", turn {now} of {last}");
    let mut events = events(record, now, turn == Some(now));
    let mut board = game.draw();
    if let Some(Window { columns, rows }) = window {
        board =
            game.draw_within(Window { columns, rows: rows.saturating_sub(ROWS_AROUND_THE_BOARD) });
        title = shorten(&title, columns.saturating_sub(progress.len()));
        let room = if now == last { 0 } else { rows.saturating_sub(board.lines().count() + 4) };
        let lines = events.iter().flat_map(|event| event.lines()).take(room);
        events = lines.map(|line| shorten(line, columns)).collect();
    }
    let mut lines = vec![format!("{title}{progress}\n"), board];
    lines.extend(events);
    if now == last {
        lines.push(match &record.outcome.fault {
            Some(fault) => {
                let who = seated(record, fault.seat);
                format!("{}.\n    {who}: {fault}{}", result_line(record), fault.trace)
            }
            None => match game.describe_end() {
                Some(end) => format!("{}: {end}.", result_line(record)),
                None => format!("{}.", result_line(record)),
            },
        });
    }
    lines.join("\n") + "\n"
}

fn shorten(line: &str, columns: usize) -> String {
    Label::at_most(columns.max(1), line).to_string()
}

/// What the entries did, drew and printed in a turn.
fn events(record: &Record, turn: u32, with_actions: bool) -> Vec<String> {
    let words = |code| record.game().describe_action(code);
    let next = record.playback().filter(|ply| with_actions && ply.turn == turn);
    let mut events: Vec<_> = next
        .map(|ply| format!("Next, {}: {}", seated(record, ply.seat), words(ply.code)))
        .collect();
    events.extend(Drawn::at(record, turn).iter().map(ToString::to_string));
    events.extend(Output::of(record, Some(turn)).in_order());
    events
}

/// A line for each move that threw away a win.
pub fn describe_mistakes(record: &Record, mistakes: &[Mistake]) -> String {
    let line = |Mistake { turn, seat, played, winning_moves }: &Mistake| {
        format!(
            "At turn {turn}, {} threw away a win with {played}; {} would have kept it.\n",
            seated(record, *seat),
            any_of(winning_moves)
        )
    };
    mistakes.iter().map(line).collect()
}

/// A few of the moves, since the guards may have twenty.
fn any_of(moves: &[String]) -> String {
    match moves.split_at_checked(3) {
        Some((some, others @ [_, _, ..])) => {
            format!("{} or {} others", some.join(", "), others.len())
        }
        _ => moves.join(" or "),
    }
}

/// What one entry drew in a turn.
#[derive(Serialize)]
pub struct Drawn<'a> {
    seat: Seat,
    #[serde(skip)]
    who: String,
    #[serde(flatten)]
    drawing: &'a Drawing,
}

impl<'a> Drawn<'a> {
    /// The drawings of a turn.
    pub fn at(record: &'a Record, turn: u32) -> Vec<Self> {
        let of_seat = |seat: Seat| {
            let drawing =
                record.players[seat].drawings.iter().find(|drawing| drawing.turn == turn)?;
            Some(Self { seat, who: seated(record, seat), drawing })
        };
        Seat::BOTH.into_iter().filter_map(of_seat).collect()
    }
}

impl Display for Drawn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Drawing { turn, marks, paths, note, cut } = self.drawing;
        let marks: usize = marks.iter().map(|stroke| stroke.tiles.0.len()).sum();
        let deeds = [
            (marks > 0).then(|| format!("marked {}", counted(marks, "tile"))),
            (!paths.is_empty()).then(|| format!("drew {}", counted(paths.len(), "path"))),
            (!note.is_empty()).then(|| "noted".into()),
        ];
        let deeds = match &deeds.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => "drew".into(),
            [marked, drew, noted] => format!("{marked}, {drew} and {noted}"),
            deeds => deeds.join(" and "),
        };
        let in_part = if *cut { IN_PART } else { "" };
        let end = if note.is_empty() { '.' } else { ':' };
        write!(f, "turn {turn}, {} {deeds}{in_part}{end}", self.who)?;
        quote(f, note)
    }
}

/// An entry's text, set off so that it cannot pass for the host's.
fn quote(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    text.lines().try_for_each(|line| write!(f, "\n  | {}", printable(line)))
}

/// All that was kept of both entries' printing, in the order of the turns.
#[derive(Serialize)]
pub struct Output<'a> {
    #[serde(rename = "output")]
    lines: Vec<Printed<'a>>,
    gaps: Vec<Gap>,
    /// Whether printing was captured at all.
    captured: bool,
    #[serde(skip)]
    turn: Option<u32>,
}

#[derive(Serialize)]
struct Printed<'a> {
    seat: Seat,
    #[serde(skip)]
    who: String,
    #[serde(flatten)]
    printout: &'a Printout,
}

/// Turns in which an entry printed, of which nothing was kept.
#[derive(Serialize)]
struct Gap {
    seat: Seat,
    #[serde(skip)]
    who: String,
    first_turn: u32,
    last_turn: u32,
}

impl<'a> Output<'a> {
    /// The printing in `record`, or in one turn of it.
    pub fn of(record: &'a Record, turn: Option<u32>) -> Self {
        Self::of_players(&record.players, &Seat::BOTH.map(|seat| seated(record, seat)), turn)
    }

    fn of_players(players: &'a [Participant; 2], names: &[String; 2], turn: Option<u32>) -> Self {
        let is_wanted = |first, last| turn.is_none_or(|turn| (first..=last).contains(&turn));
        let (mut lines, mut gaps) = (Vec::new(), Vec::new());
        for seat in Seat::BOTH {
            let (player, who) = (&players[seat], &names[seat]);
            for printout in player.output.iter().filter(|line| is_wanted(line.turn, line.turn)) {
                lines.push(Printed { seat, who: who.clone(), printout });
            }
            for &[first_turn, last_turn] in
                player.gaps.iter().filter(|gap| is_wanted(gap[0], gap[1]))
            {
                gaps.push(Gap { seat, who: who.clone(), first_turn, last_turn });
            }
        }
        lines.sort_by_key(|line| line.printout.turn);
        Self { lines, gaps, captured: !players.iter().any(|player| player.in_process), turn }
    }

    fn in_order(&self) -> Vec<String> {
        let lines = self.lines.iter().map(|line| (line.printout.turn, line.to_string()));
        let gaps = self.gaps.iter().map(|gap| (gap.first_turn, gap.to_string()));
        let mut all: Vec<_> = lines.chain(gaps).collect();
        all.sort_by_key(|&(turn, _)| turn);
        all.into_iter().map(|(_, text)| text).collect()
    }
}

impl Display for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.captured {
            return writeln!(f, "No printing was captured: the game was played with --in-process.");
        }
        match (&self.in_order()[..], self.turn) {
            ([], None) => writeln!(f, "No printing was captured in this game."),
            ([], Some(turn)) => writeln!(f, "No printing was captured at turn {turn}."),
            (all, _) => all.iter().try_for_each(|text| writeln!(f, "{text}")),
        }
    }
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Printout { turn, text, cut } = self.printout;
        let in_part = if *cut { IN_PART } else { "" };
        write!(f, "turn {turn}, {} printed{in_part}:", self.who)?;
        quote(f, text)
    }
}

impl Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { who, first_turn, last_turn, .. } = self;
        write!(
            f,
            "turns {first_turn} to {last_turn}: what {who} printed was not kept. To read it, play \
             the game again with --save FILE --output-from {first_turn}"
        )
    }
}
