//! A page as a tree of elements.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Elements that are nested deeper keep only their text, so that no walk overflows the stack.
const DEEPEST: usize = 150;
const VOID: &str = "area base br col embed hr img input link meta source track wbr";
/// These end where the next of their kind starts.
const SELF_ENDING: &str = "p li td th tr dd dt option";

/// A piece of text has no name.
#[derive(Default)]
pub struct Element {
    pub name: String,
    /// For a script, its type.
    pub class: String,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn parse(page: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut open = vec![Self::default()];
        for token in Tokenizer::new_with_emitter(page, emitter).flatten() {
            let mut depth = open.len();
            match token {
                Token::StartTag(tag) if depth < DEEPEST => {
                    let name = string(&tag.name);
                    if open[depth - 1].name == name && open[depth - 1].is(SELF_ENDING) {
                        depth -= 1;
                        close(&mut open, depth);
                    }
                    let key: &[u8] = if name == "script" { b"type" } else { b"class" };
                    let class = tag.attributes.get(key).map(|it| string(it)).unwrap_or_default();
                    let element = Self { name, class, ..Self::default() };
                    depth += usize::from(!tag.self_closing && !element.is(VOID));
                    open.push(element);
                }
                Token::EndTag(tag) => {
                    let name = string(&tag.name);
                    depth = open.iter().rposition(|it| it.name == name).unwrap_or(depth);
                }
                Token::String(text) => open.push(Self { text: string(&text), ..Self::default() }),
                _ => {}
            }
            close(&mut open, depth);
        }
        close(&mut open, 1);
        open.pop().unwrap_or_default()
    }

    /// `names` are separated by spaces.
    pub fn is(&self, names: &str) -> bool {
        names.split(' ').any(|name| name == self.name)
    }

    pub fn has_class(&self, classes: &str) -> bool {
        self.class.split_whitespace().any(|own| classes.split(' ').any(|class| class == own))
    }

    /// The outermost elements that are wanted, in order.
    pub fn find(&self, is_wanted: &dyn Fn(&Self) -> bool) -> Vec<&Self> {
        if is_wanted(self) {
            return vec![self];
        }
        self.children.iter().flat_map(|child| child.find(is_wanted)).collect()
    }

    pub fn whole_text(&self) -> String {
        self.find(&|it| !it.text.is_empty()).iter().map(|it| it.text.as_str()).collect()
    }
}

/// Ends the open elements that are deeper than `depth`.
fn close(open: &mut Vec<Element>, depth: usize) {
    while open.len() > depth.max(1) {
        let child = open.pop();
        if let Some(parent) = open.last_mut() {
            parent.children.extend(child);
        }
    }
}
