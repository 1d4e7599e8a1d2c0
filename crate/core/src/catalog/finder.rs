//! Finding the file that a name stands for.

use hashbrown::{HashMap, HashSet};

use super::{
    edge::Doubt,
    graph::Graph,
    scope::{Reach, Scope},
    shortlist::{Question, Shortlist},
    target::FileId,
};
use crate::{
    asset::{Preference, Search, Test, WantedFile},
    base::{Key, path, short_name},
    prelude::*,
};

static ANY_CONTENT: Search = Search {
    admits: |_| true,
    takes_any_content: false,
    preferences: &[],
    free_choice: None,
    extensions: &[],
};

/// One file's request for another.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub wanted: &'a WantedFile,
    pub question: Question<'a>,
    pub scope: Scope,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub file: FileId,
    pub doubt: Option<Doubt>,
}

/// The files that answer to a name.
struct Field {
    shortlist: Rc<Shortlist>,
    is_by_short_name: bool,
}

/// A file that could have answered, and a clause on why it did not.
pub(super) struct Loser {
    pub file: FileId,
    pub reason: &'static str,
}

/// It remembers its work, and so must not outlive a change to the files.
pub(super) struct Finder<'a> {
    graph: &'a Graph,
    shortlists: HashMap<(String, *const Search, Reach), Rc<Shortlist>>,
    /// By DOS key: whether only one name asks for it.
    sole_claims: HashMap<Key, bool>,
}

impl<'a> Finder<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, shortlists: HashMap::new(), sole_claims: HashMap::new() }
    }

    pub fn choose(&mut self, request: Request) -> Option<Choice> {
        let field = self.field(request);
        let is_by_short_name = field.as_ref().is_some_and(|field| field.is_by_short_name);
        if let Some(file) = self.picked(request, field.as_ref()) {
            return Some(Choice { file, doubt: self.shortfall_of(file, request, is_by_short_name) });
        }
        let mut shortlist = field?.shortlist;
        for (position, preference) in request.wanted.search.preferences.iter().enumerate() {
            shortlist = shortlist.narrow(self.graph, position, &preference.test, request.question);
        }
        let file = shortlist.spelled_as(self.graph, &request.wanted.name).files[0];
        let short_name = is_by_short_name.then_some(Doubt::ShortName);
        Some(Choice { file, doubt: self.shortfall_of(file, request, is_by_short_name).or(short_name) })
    }

    /// The first `most` of the files that lost to `winner`, closest first, and how many lost in all.
    pub fn losers(&mut self, request: Request, winner: FileId, most: usize) -> (Vec<Loser>, usize) {
        let Some(field) = self.field(request) else { return (Vec::new(), 0) };
        let total = field.shortlist.files.len() - 1;
        let was_picked = self.picked(request, Some(&field)).is_some();

        // Each round's files, with the reason for those that went no further.
        let mut rounds = Vec::new();
        let mut shortlist = field.shortlist;
        for (position, preference) in request.wanted.search.preferences.iter().enumerate() {
            rounds.push((shortlist.clone(), preference.shortfall));
            shortlist = shortlist.narrow(self.graph, position, &preference.test, request.question);
        }
        rounds.push((shortlist.clone(), "its name is spelled otherwise"));
        rounds.push((shortlist.spelled_as(self.graph, &request.wanted.name), "its path sorts later"));

        let mut listed = HashSet::<FileId>::from_iter([winner]);
        let mut losers = Vec::new();
        for (shortlist, shortfall) in rounds.iter().rev() {
            let reason = if was_picked { "another was picked" } else { shortfall };
            let unlisted = shortlist.files.iter().filter(|&&file| listed.insert(file));
            losers.extend(unlisted.take(most - losers.len()).map(|&file| Loser { file, reason }));
        }
        (losers, total)
    }

    fn field(&mut self, request: Request) -> Option<Field> {
        request.scope.reaches().find_map(|reach| {
            if let Some(shortlist) = self.by_name(request, reach) {
                return Some(Field { shortlist, is_by_short_name: false });
            }
            Some(Field { shortlist: self.by_short_name(request, reach)?, is_by_short_name: true })
        })
    }

    fn by_name(&mut self, request: Request, reach: Reach) -> Option<Rc<Shortlist>> {
        let WantedFile { search, keys, .. } = request.wanted;
        keys.iter().find_map(|key| {
            let admitted = self.admitted(key, search, reach);
            if admitted.is_some() || !search.takes_any_content {
                return admitted;
            }
            self.admitted(key, &ANY_CONTENT, reach)?.with_extension_of(self.graph, request.question.name)
        })
    }

    /// Many long names shorten alike, so this is a match only where one name meets one file.
    fn by_short_name(&mut self, request: Request, reach: Reach) -> Option<Rc<Shortlist>> {
        let key = request.wanted.dos_key.as_ref()?;
        let admitted = self.admitted(key, request.wanted.search, reach)?;
        let fitting = admitted.with_short_extension_of(self.graph, request.question.name).unwrap_or(admitted);
        (fitting.files.len() == 1 && self.has_sole_claim(key)).then_some(fitting)
    }

    fn has_sole_claim(&mut self, key: &Key) -> bool {
        let graph = self.graph;
        *self.sole_claims.entry(key.clone()).or_insert_with(|| {
            let askers = graph.names.get(key).askers.iter();
            let references =
                askers.map(|asker| &graph.entry(asker.file).outline.references()[asker.reference]);
            let names: Vec<&str> =
                references.flat_map(|reference| &reference.file).map(WantedFile::choice).collect();
            names.iter().all(|name| *name == names[0])
        })
    }

    /// The files that go by a key and that a search admits, if there are any.
    fn admitted(&mut self, key: &str, search: &'static Search, reach: Reach) -> Option<Rc<Shortlist>> {
        let graph = self.graph;
        let namesakes = &graph.names.get(key).files;
        let is_admitted = |file: &FileId| {
            reach.holds(*file, graph.node(*file).scope) && (search.admits)(graph.contender(*file))
        };
        let make = || Shortlist::new(namesakes.iter().copied().filter(is_admitted).collect());
        let shortlist = match namesakes.len() {
            0 => return None,
            1 => make(),
            _ => self.shortlists.entry((key.to_owned(), search, reach)).or_insert_with(make).clone(),
        };
        (!shortlist.files.is_empty()).then_some(shortlist)
    }

    fn picked(&self, request: Request, field: Option<&Field>) -> Option<FileId> {
        let graph = self.graph;
        let picks = &graph.names.get(request.wanted.choice()).picks;
        let &file = picks.iter().find(|&&file| graph.node(file).scope == request.scope)?;
        let search = request.wanted.search;
        if search.free_choice.is_some() {
            return (search.admits)(graph.contender(file)).then_some(file);
        }
        let sort_key = |file: &FileId| &graph.entry(*file).sort_key;
        field?.shortlist.files.binary_search_by_key(&sort_key(&file), sort_key).ok().map(|_| file)
    }

    /// The first essential preference that a file fails.
    fn shortfall_of(&self, file: FileId, request: Request, is_by_short_name: bool) -> Option<Doubt> {
        let extension_of = |name| {
            let extension = path::extension(name);
            Key::of(if is_by_short_name { short_name::extension(extension) } else { extension })
        };
        let contender = self.graph.contender(file);
        let fails = |preference: &&Preference| match preference.test {
            Test::Holds(holds) => !holds(contender),
            Test::SameExtension => extension_of(contender.path) != extension_of(request.question.name),
            Test::Lowest(_) | Test::SameFolders | Test::Nearest => false,
        };
        let preferences = request.wanted.search.preferences.iter();
        preferences.filter(|preference| preference.is_essential).find(fails).map(Doubt::StandIn)
    }
}
