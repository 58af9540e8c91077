//! A binary relation between candidates, such as "can be preceded by", stored as the paths of a directed graph.
//!
//! A list of pairs would be quadratic in the size of the template. Here the candidates share intermediate vertices, so
//! the graph is linear in size, and one search evaluates the relation for a whole set.

use fixedbitset::FixedBitSet;

use super::candidates::CandidateSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Vertex(u32);

impl Vertex {
    /// Represents the empty set. Edges from and to it are dropped.
    pub const EMPTY: Vertex = Vertex(u32::MAX);
}

/// Candidate `a` is related to `b` if there is a path from `get_source(a)` to `get_target(b)`.
pub(super) struct Graph {
    /// The vertices are the targets of the candidates, then their sources, then the intermediate vertices.
    candidate_count: usize,
    /// The heads of the adjacency lists, by vertex and `EdgeDirection`.
    first_edges: Vec<[u32; 2]>,
    /// By edge and `EdgeDirection`.
    edges: Vec<[AdjacencyEntry; 2]>,
}

#[derive(Clone, Copy)]
struct AdjacencyEntry {
    neighbor: Vertex,
    next_edge: u32,
}

#[derive(Clone, Copy)]
enum EdgeDirection {
    Outgoing,
    Incoming,
}

const NO_EDGE: u32 = u32::MAX;

impl Graph {
    pub fn new(candidate_count: usize) -> Self {
        let mut first_edges = Vec::with_capacity(4 * candidate_count);
        first_edges.resize(2 * candidate_count, [NO_EDGE; 2]);
        Graph { candidate_count, first_edges, edges: Vec::with_capacity(4 * candidate_count) }
    }

    pub fn get_target(&self, candidate: usize) -> Vertex {
        Vertex(candidate as u32)
    }

    pub fn get_source(&self, candidate: usize) -> Vertex {
        Vertex((self.candidate_count + candidate) as u32)
    }

    pub fn add_vertex(&mut self) -> Vertex {
        self.first_edges.push([NO_EDGE; 2]);
        Vertex(self.first_edges.len() as u32 - 1)
    }

    pub fn add_edge(&mut self, from: Vertex, to: Vertex) {
        if from == Vertex::EMPTY || to == Vertex::EMPTY {
            return;
        }
        let edge = self.edges.len() as u32;
        let mut prepend_entry = |vertex: Vertex, direction: EdgeDirection, neighbor| AdjacencyEntry {
            neighbor,
            next_edge: std::mem::replace(&mut self.first_edges[vertex.0 as usize][direction as usize], edge),
        };
        let outgoing = prepend_entry(from, EdgeDirection::Outgoing, to);
        let incoming = prepend_entry(to, EdgeDirection::Incoming, from);
        self.edges.push([outgoing, incoming]);
    }

    /// Relates `candidate` to every target that `vertex` reaches.
    pub fn relate_candidate(&mut self, candidate: usize, vertex: Vertex) {
        self.add_edge(self.get_source(candidate), vertex);
    }

    /// Returns a vertex that reaches the targets of both `first` and `second`.
    pub fn add_union(&mut self, first: Vertex, second: Vertex) -> Vertex {
        if second == Vertex::EMPTY {
            return first;
        }
        let union = self.add_vertex();
        self.add_edge(union, first);
        self.add_edge(union, second);
        union
    }

    /// Returns the image of `sources` under the relation.
    pub fn find_targets(&self, sources: &CandidateSet) -> CandidateSet {
        let start_vertices = sources.ones().map(|candidate| self.get_source(candidate)).collect();
        self.find_reachable(start_vertices, EdgeDirection::Outgoing, self.get_target(0))
    }

    /// Returns the preimage of `targets` under the relation.
    pub fn find_sources(&self, targets: &CandidateSet) -> CandidateSet {
        let start_vertices = targets.ones().map(|candidate| self.get_target(candidate)).collect();
        self.find_reachable(start_vertices, EdgeDirection::Incoming, self.get_source(0))
    }

    /// Searches from the vertices in `worklist`. Returns each candidate `i` whose vertex `base + i` is reached.
    fn find_reachable(&self, mut worklist: Vec<Vertex>, direction: EdgeDirection, base: Vertex) -> CandidateSet {
        let mut reached = CandidateSet::with_capacity(self.candidate_count);
        let mut visited = FixedBitSet::with_capacity(self.first_edges.len());
        while let Some(vertex) = worklist.pop() {
            let mut edge = self.first_edges[vertex.0 as usize][direction as usize];
            while let Some(entries) = self.edges.get(edge as usize) {
                let AdjacencyEntry { neighbor, next_edge } = entries[direction as usize];
                let candidate = neighbor.0.wrapping_sub(base.0) as usize;
                if candidate < self.candidate_count {
                    reached.insert(candidate);
                } else if !visited.put(neighbor.0 as usize) {
                    worklist.push(neighbor);
                }
                edge = next_edge;
            }
        }
        reached
    }
}
