//! Serializes an AST as a program for the stack machine in `lib/tape.js`.
//!
//! An instruction is a word, with its operation in the low four bits and an argument in the others, followed by its
//! operands. It pops its children and pushes one value.

use rustc_hash::FxHashMap;
use sv_base::Span;
use sv_base::surrogates::get_utf16_length;

use crate::lines::{Locator, Origin};
use crate::value::{Node, Value};

pub struct Tape {
    pub words: Vec<i32>,
    /// The concatenation of all strings of the AST.
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Null,
    /// The argument is 0 or 1.
    Boolean,
    /// One operand.
    Integer,
    /// The operand is a length in `Tape::text`.
    Text,
    /// `Number` and `BigInt` pop their digits. `RegExp` pops a pattern and flags.
    Number,
    BigInt,
    RegExp,
    /// The operands are the line, column and character of the start, then of the end.
    Location,
    /// The argument is the item count.
    List,
    /// The argument is the number of keys plus the number of values.
    Dictionary,
    /// The argument of this and the following operations is a shape id.
    Object,
    /// The operands are `start` and `end`.
    Node,
    /// A JavaScript node. The operands are `start` and `end`, then the line and column of each.
    Code,
}

impl Operation {
    /// `lib/tape.js` reads the opcodes by these names.
    pub const ALL: [Self; 13] = {
        use Operation::*;
        [Null, Boolean, Integer, Text, Number, BigInt, RegExp, Location, List, Dictionary, Object, Node, Code]
    };
}

/// Assigns an id to each shape: a node type with its keys. Each shape is sent to JavaScript only once.
#[derive(Default)]
pub struct Shapes {
    ids: FxHashMap<Vec<&'static str>, usize>,
    descriptions: Vec<String>,
}

impl Shapes {
    /// Returns the shapes whose id is at least `first_id`, each as its type and keys, separated by spaces.
    pub fn get_descriptions(&self, first_id: usize) -> &[String] {
        self.descriptions.get(first_id..).unwrap_or_default()
    }

    fn intern_shape(&mut self, names: &[&'static str]) -> usize {
        if let Some(&id) = self.ids.get(names) {
            return id;
        }
        self.ids.insert(names.to_vec(), self.descriptions.len());
        self.descriptions.push(names.join(" "));
        self.descriptions.len() - 1
    }
}

struct TapeWriter<'w> {
    tape: Tape,
    locator: Locator<'w>,
    shapes: &'w mut Shapes,
    /// A reused buffer for the type and keys of the current node.
    names: Vec<&'static str>,
}

impl Tape {
    pub(crate) fn new(tree: &Value, source: &str, shapes: &mut Shapes) -> Tape {
        let tape = Tape { words: Vec::with_capacity(source.len()), text: String::with_capacity(source.len()) };
        let mut writer = TapeWriter { tape, locator: Locator::new(source), shapes, names: Vec::new() };
        writer.write_value(tree);
        writer.tape
    }
}

impl TapeWriter<'_> {
    fn emit_instruction(&mut self, operation: Operation, argument: usize, operands: &[u32]) {
        self.tape.words.push((argument << 4) as i32 | operation as i32);
        self.tape.words.extend(operands.iter().map(|&operand| operand as i32));
    }

    fn convert_offset(&self, offset: u32) -> u32 {
        if offset == Span::NONE.end { offset } else { self.locator.index.to_utf16_offset(offset) }
    }

    fn write_text(&mut self, text: &str) {
        let length = get_utf16_length(text);
        self.tape.text.push_str(text);
        self.emit_instruction(Operation::Text, 0, &[length as u32]);
    }

    fn write_value(&mut self, value: &Value) {
        match value {
            Value::Null => self.emit_instruction(Operation::Null, 0, &[]),
            Value::Boolean(flag) => self.emit_instruction(Operation::Boolean, usize::from(*flag), &[]),
            &Value::Number(number) if f64::from(number as i32) == number => {
                self.emit_instruction(Operation::Integer, 0, &[number as i32 as u32]);
            }
            Value::Number(number) => {
                self.write_text(&sv_base::js_value::format_number(*number));
                self.emit_instruction(Operation::Number, 0, &[]);
            }
            Value::Offset(offset) => self.emit_instruction(Operation::Integer, 0, &[self.convert_offset(*offset)]),
            &Value::Position(offset, origin) => {
                let position = self.locator.get_position(offset, origin);
                let line = Value::Number(f64::from(position.line + 1));
                self.write_node(
                    &Node::object().with("line", line).with("column", Value::Number(position.column.into())),
                );
            }
            Value::Location(span) => {
                let [start, end] =
                    [span.start, span.end].map(|offset| self.locator.get_position(offset, Origin::Markup));
                let operands =
                    [start.line + 1, start.column, start.utf16_offset, end.line + 1, end.column, end.utf16_offset];
                self.emit_instruction(Operation::Location, 0, &operands);
            }
            Value::Text(text) => self.write_text(text),
            Value::BigInt(digits) => {
                self.write_text(digits);
                self.emit_instruction(Operation::BigInt, 0, &[]);
            }
            Value::RegExp { pattern, flags } => {
                self.write_text(pattern);
                self.write_text(flags);
                self.emit_instruction(Operation::RegExp, 0, &[]);
            }
            Value::List(items) => {
                for item in items {
                    self.write_value(item);
                }
                self.emit_instruction(Operation::List, items.len(), &[]);
            }
            Value::Dictionary(entries) => {
                for (key, value) in entries {
                    self.write_text(key);
                    self.write_value(value);
                }
                self.emit_instruction(Operation::Dictionary, entries.len() * 2, &[]);
            }
            Value::Node(node) => self.write_node(node),
        }
    }

    fn write_node(&mut self, Node { head, fields }: &Node) {
        for (_, value) in fields {
            self.write_value(value);
        }
        self.names.clear();
        self.names.push(head.node_type);
        self.names.extend(fields.iter().map(|(key, _)| *key));
        let shape = self.shapes.intern_shape(&self.names);
        let start = self.convert_offset(head.span.start);
        let end = self.convert_offset(head.span.end);
        match head.loc {
            _ if head.node_type.is_empty() => self.emit_instruction(Operation::Object, shape, &[]),
            None => self.emit_instruction(Operation::Node, shape, &[start, end]),
            Some((loc, origin)) => {
                let loc_start = self.locator.get_position(loc.start, origin);
                let loc_end = self.locator.get_position(loc.end, origin);
                self.emit_instruction(
                    Operation::Code,
                    shape,
                    &[start, end, loc_start.line + 1, loc_start.column, loc_end.line + 1, loc_end.column],
                );
            }
        }
    }
}
