//! Finds the string literals of a program that may reach VAL or VAL$.
//!
//! Each string in the program is a `FlowNode`, which knows the values that it is made from. Where the
//! program runs straight on, a variable has the value that it was last given. After a jump it may
//! have any value that it is given anywhere.

use super::number::NUMBER_MARK;
use super::tokenizer::LineItem;
use super::tokens::{
    AND, DATA, DEF_FN, FN, FOR, GO_SUB, GO_TO, INPUT, LET, LINE, NEXT, READ, RETURN, RUN, STOP,
    THEN, TO, VAL, VAL_STRING,
};

/// String variables and functions are named by one letter. The first values are one for each
/// variable, then one for each function's result, and then `UNKNOWN`.
const LETTERS: usize = 26;
/// A number, or a string that is not in the program's text.
const UNKNOWN: usize = 2 * LETTERS;
/// Longer expressions are not followed, which bounds both the time and the depth of recursion.
const MAX_ITEMS: usize = 256;

/// A literal, or the slice of one, that may be evaluated.
pub(super) struct Evaluated<'a> {
    pub literal: &'a LineItem,
    /// The characters that are evaluated, with no quotes around them and none doubled.
    pub text: Vec<u8>,
    pub usage: Usage,
}

#[derive(Clone, Copy)]
pub(super) struct Usage {
    /// VAL or VAL$.
    pub function: u8,
    /// The string is joined to another first, so it may be only part of an expression.
    pub is_joined: bool,
}

#[derive(Default)]
struct FlowNode<'a> {
    literal: Option<(&'a LineItem, Vec<u8>)>,
    sources: Vec<usize>,
    joins_sources: bool,
    usage: Option<Usage>,
}

/// A function's letter, whether it gives a string, and the place of one of its parameters.
type Parameter = (usize, bool, usize);

#[derive(Default)]
struct Flow<'a> {
    values: Vec<FlowNode<'a>>,
    /// The value of each string variable at the statement that is being read.
    current: [usize; LETTERS],
    evaluated: Vec<(usize, u8)>,
    parameters: Vec<(Parameter, usize)>,
    arguments: Vec<(Parameter, usize)>,
    data: Vec<usize>,
    /// The value that each variable of a READ gets, and how many FORs and NEXTs come before it.
    reads: Vec<(usize, usize)>,
    loop_ends: usize,
}

/// `lines` has each line's number and items, in order.
pub(super) fn evaluated_literals(lines: &[(u16, Vec<LineItem>)]) -> Vec<Evaluated<'_>> {
    let mut flow = Flow::default();
    flow.values.resize_with(UNKNOWN + 1, FlowNode::default);
    flow.forget();
    let pairs = lines.iter().flat_map(|(_, items)| items.windows(2));
    let jumps = pairs.filter(|pair| matches!(pair[0].code(), GO_TO | GO_SUB));
    let targets: Vec<usize> = jumps.filter_map(|pair| whole_number(&pair[1])).collect();
    let mut first_target = 0;
    for (number, items) in lines {
        let here = first_target..usize::from(*number) + 1;
        if targets.iter().any(|target| here.contains(target)) {
            flow.forget();
        }
        first_target = here.end;
        flow.line(items);
    }
    flow.finish()
}

fn letter(code: u8) -> Option<usize> {
    code.is_ascii_alphabetic()
        .then(|| usize::from(code.to_ascii_lowercase() - b'a'))
}

/// If `items` start with a string's name, such as `a$`, returns its letter and the items after it.
fn string_name(items: &[LineItem]) -> Option<(usize, &[LineItem])> {
    match items {
        [name, dollar, rest @ ..] if dollar.code() == b'$' => Some((letter(name.code())?, rest)),
        _ => None,
    }
}

fn whole_number(item: &LineItem) -> Option<usize> {
    let digits = item.bytes.split(|&code| code == NUMBER_MARK).next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Splits `items` at each of `separators` that is outside brackets.
fn split<'a>(items: &'a [LineItem], separators: &[u8]) -> Vec<&'a [LineItem]> {
    let mut depth = 0;
    let is_separator = |item: &LineItem| {
        depth += i32::from(item.code() == b'(') - i32::from(item.code() == b')');
        depth == 0 && separators.contains(&item.code())
    };
    items.split(is_separator).collect()
}

/// If `items` start with a bracket, returns the items inside it and those after it.
fn bracket(items: &[LineItem]) -> Option<(&[LineItem], &[LineItem])> {
    items.first().filter(|first| first.code() == b'(')?;
    let length = split(&items[..items.len().min(MAX_ITEMS)], b")")[0].len();
    Some((&items[1..length], items.get(length + 1..)?))
}

/// The part of `text` that a subscript such as `2 TO 5` selects, if its bounds are plain numbers.
fn constant_slice<'a>(text: &'a [u8], subscript: &[LineItem]) -> Option<&'a [u8]> {
    let bound = |items: &[LineItem], default| match items {
        [] => Some(default),
        [number] => whole_number(number),
        _ => None,
    };
    let bounds = split(subscript, &[TO]);
    text.get(bound(bounds[0], 1)?.checked_sub(1)?..bound(bounds.last()?, text.len())?)
}

fn unquoted(literal: &[u8]) -> Vec<u8> {
    let mut is_doubled = false;
    let inside = literal[1..literal.len() - 1].iter().copied();
    let is_kept = |&code: &u8| {
        is_doubled = code == b'"' && !is_doubled;
        !is_doubled
    };
    inside.filter(is_kept).collect()
}

impl<'a> Flow<'a> {
    fn forget(&mut self) {
        self.current = std::array::from_fn(|letter| letter);
    }

    fn add(&mut self, sources: Vec<usize>, joins_sources: bool) -> usize {
        self.values.push(FlowNode {
            sources,
            joins_sources,
            ..FlowNode::default()
        });
        self.values.len() - 1
    }

    fn add_literal(&mut self, literal: &'a LineItem, text: Vec<u8>) -> usize {
        let value = self.add(Vec::new(), false);
        self.values[value].literal = Some((literal, text));
        value
    }

    fn line(&mut self, items: &'a [LineItem]) {
        let mut before_then = None;
        for (index, part) in split(items, &[THEN]).into_iter().enumerate() {
            if index == 1 {
                before_then = Some(self.current);
            }
            for statement in split(part, b":") {
                self.statement(statement);
            }
        }
        let Some(before) = before_then else {
            return;
        };
        // After `IF ... THEN GO TO`, only a false condition leads to the next line.
        let last = split(items, &[THEN, b':'])
            .pop()
            .and_then(<[LineItem]>::first);
        let leaves = last.is_some_and(|item| matches!(item.code(), GO_TO | RETURN | RUN | STOP));
        for (letter, value) in self.current.iter_mut().enumerate() {
            let is_unchanged = leaves || *value == before[letter];
            *value = if is_unchanged { before[letter] } else { letter };
        }
    }

    fn statement(&mut self, items: &'a [LineItem]) {
        let Some((keyword, rest)) = items.split_first() else {
            return;
        };
        if keyword.code() == DEF_FN {
            self.definition(&keyword.bytes[1..], rest);
            return;
        }
        self.calls(rest);
        match keyword.code() {
            LET if let [target, source, ..] = split(rest, b"=")[..] => {
                let value = self.expression(source);
                self.assign(target, value);
            }
            INPUT => {
                for target in split(rest, &[b';', b',', b'\'', LINE]) {
                    self.assign(target, UNKNOWN);
                }
            }
            READ => {
                for target in split(rest, b",") {
                    let value = string_name(target).map_or(UNKNOWN, |_| self.add(vec![], false));
                    self.assign(target, value);
                    self.reads.push((value, self.loop_ends));
                }
            }
            DATA => {
                for source in split(rest, b",") {
                    let value = self.expression(source);
                    self.data.push(value);
                }
            }
            FOR => {
                self.loop_ends += 1;
                self.forget();
            }
            NEXT => self.loop_ends += 1,
            GO_TO | GO_SUB | RETURN | RUN | STOP => self.forget(),
            _ => {}
        }
    }

    fn assign(&mut self, target: &[LineItem], value: usize) {
        if let Some((letter, subscripts)) = string_name(target) {
            self.values[letter].sources.push(value);
            self.current[letter] = match subscripts {
                [] => value,
                _ => self.add(vec![self.current[letter], value], false),
            };
        }
    }

    /// Reads a DEF FN. `head` is its name and parameters, and `rest` starts at their closing bracket.
    fn definition(&mut self, head: &[u8], rest: &'a [LineItem]) -> Option<()> {
        let mut names = head.split(|code| b"(,".contains(code));
        let name = names.next()?;
        let (function, is_string) = (letter(*name.first()?)?, name.ends_with(b"$"));
        let body = rest.get(")=".len()..)?;
        let outside = self.current;
        self.forget();
        for (place, name) in names.enumerate() {
            if let [code, b'$', ..] = *name
                && let Some(letter) = letter(code)
            {
                let value = self.add(Vec::new(), false);
                self.current[letter] = value;
                self.parameters.push(((function, is_string, place), value));
            }
        }
        self.calls(body);
        if is_string {
            let result = self.expression(body);
            self.values[LETTERS + function].sources.push(result);
        }
        self.current = outside;
        Some(())
    }

    /// Notes what each VAL, VAL$ and FN among `items` is given.
    fn calls(&mut self, items: &'a [LineItem]) {
        for (index, item) in items.iter().enumerate() {
            let rest = &items[index + 1..];
            match item.bytes[..] {
                // A literal straight after VAL is in the same item, and has its keywords already.
                [function @ (VAL | VAL_STRING)] => {
                    let value = self.operand(rest);
                    self.evaluated.push((value, function));
                }
                [FN] => _ = self.function_call(rest),
                _ => {}
            }
        }
    }

    fn function_call(&mut self, items: &'a [LineItem]) -> Option<()> {
        let (function, is_string) = (letter(items.first()?.code())?, string_name(items).is_some());
        let (arguments, _) = bracket(&items[1 + usize::from(is_string)..])?;
        for (place, argument) in split(arguments, b",").into_iter().enumerate() {
            let value = self.expression(argument);
            self.arguments.push(((function, is_string, place), value));
        }
        Some(())
    }

    fn expression(&mut self, items: &'a [LineItem]) -> usize {
        // What follows AND is a condition, and gives the string no characters.
        let terms = split(split(items, &[AND])[0], b"+");
        let sources: Vec<usize> = terms.iter().map(|term| self.operand(term)).collect();
        match sources[..] {
            [only] => only,
            _ if sources.iter().all(|&source| source == UNKNOWN) => UNKNOWN,
            _ => self.add(sources, true),
        }
    }

    /// The value of the literal, variable, bracket or FN at the start of `items`.
    fn operand(&mut self, items: &'a [LineItem]) -> usize {
        let (value, rest) = match items {
            [literal, rest @ ..] if matches!(literal.bytes[..], [b'"', _, ..]) => {
                (self.add_literal(literal, unquoted(&literal.bytes)), rest)
            }
            [call, rest @ ..] if call.code() == FN => {
                return string_name(rest).map_or(UNKNOWN, |(letter, _)| LETTERS + letter);
            }
            _ if let Some((letter, rest)) = string_name(items) => (self.current[letter], rest),
            _ if let Some((inside, rest)) = bracket(items) => (self.expression(inside), rest),
            _ => return UNKNOWN,
        };
        if let Some((literal, text)) = &self.values[value].literal
            && let Some((subscript, _)) = bracket(rest)
            && let Some(slice) = constant_slice(text, subscript)
        {
            return self.add_literal(literal, slice.to_vec());
        }
        value
    }

    /// Gives each item of DATA to its variable, if the READs plainly take the items in turn.
    fn pair_reads_with_data(&mut self) -> bool {
        let (reads, data) = (&self.reads, &self.data);
        let is_one_loop = reads.windows(2).all(|pair| pair[0].1 == pair[1].1);
        let pairs = reads.iter().cycle().zip(data);
        let types_match = pairs
            .clone()
            .all(|(&(read, _), &item)| read != UNKNOWN || item == UNKNOWN);
        let is_plain = types_match && (is_one_loop || reads.len() == data.len());
        if is_plain {
            for (&(read, _), &item) in pairs {
                self.values[read].sources.push(item);
            }
        }
        is_plain
    }

    /// Marks `value`, and all that it is made from, as evaluated.
    fn mark(&mut self, value: usize, usage: Usage) {
        let mut pending = vec![(value, usage)];
        while let Some((value, mut usage)) = pending.pop() {
            let value = &mut self.values[value];
            if value
                .usage
                .is_none_or(|old| usage.is_joined && !old.is_joined)
            {
                value.usage = Some(usage);
                usage.is_joined |= value.joins_sources;
                pending.extend(value.sources.iter().map(|&source| (source, usage)));
            }
        }
    }

    fn finish(mut self) -> Vec<Evaluated<'a>> {
        for (parameter, value) in &self.parameters {
            let given = self.arguments.iter().filter(|given| given.0 == *parameter);
            self.values[*value].sources = given.map(|given| given.1).collect();
        }
        let is_paired = self.pair_reads_with_data();
        for (value, function) in std::mem::take(&mut self.evaluated) {
            let is_joined = false;
            self.mark(
                value,
                Usage {
                    function,
                    is_joined,
                },
            );
        }
        // Whichever READ takes a string, it is evaluated if all that are read are evaluated.
        let string_reads = self.reads.iter().filter(|read| read.0 != UNKNOWN);
        let usages = string_reads.map(|read| self.values[read.0].usage);
        if !is_paired && let Some(Some(usage)) = usages.reduce(Option::and) {
            for item in std::mem::take(&mut self.data) {
                self.mark(item, usage);
            }
        }
        let evaluated = |value: FlowNode<'a>| {
            let ((literal, text), usage) = value.literal.zip(value.usage)?;
            Some(Evaluated {
                literal,
                text,
                usage,
            })
        };
        self.values.into_iter().filter_map(evaluated).collect()
    }
}
