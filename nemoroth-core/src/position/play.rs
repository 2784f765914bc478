//! The one routine that plays a turn.

use super::army::{Id, PieceSet};
use super::ichor::Ichor;
use super::{Position, zobrist};
use crate::effect::Observer;
use crate::geometry::{self, FAR_RANK, GONE, Place};
use crate::{
    Color, Effect, EffectKind, Effects, IllegalMove, Move, Piece, PieceKind, Square, SquareSet,
};

impl Position {
    /// The position after a move, or why the move is illegal.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        self.check(mv)?;
        Ok(self.play_unchecked(mv))
    }

    /// The position after a move that the caller knows to be legal. For any other move the result
    /// is unspecified, but nothing panics.
    #[inline(always)]
    #[must_use]
    pub fn play_unchecked(&self, mv: Move) -> Position {
        let mut next = *self;
        self.play_unchecked_into(mv, &mut next);
        next
    }

    /// As [`play_unchecked`](Position::play_unchecked), but writes the result in place, which saves
    /// a search from copying it a second time.
    #[inline(always)]
    pub fn play_unchecked_into(&self, mv: Move, next: &mut Position) {
        *next = *self;
        next.apply(self, mv, &mut ());
    }

    /// The position with the other side to move, for a search's null move. No turn brings it about.
    #[inline(always)]
    #[must_use]
    pub fn passed(&self) -> Position {
        Position { turn: !self.turn, ..*self }
    }

    /// What a move would do, or why it is illegal.
    ///
    /// ```
    /// let game = nemoroth_core::Game::default();
    /// let effects = game.position().effects(game.parse_move("Bd3")?)?;
    /// assert_eq!(effects[1].to_string(), "the white Human on c2 is petrified");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn effects(&self, mv: Move) -> Result<Effects, IllegalMove> {
        self.check(mv)?;
        let mut effects = Effects::new();
        { *self }.apply(self, mv, &mut effects);
        Ok(effects)
    }

    /// `before` is what `self` was copied from: reading it does not wait for the copy's stores.
    #[inline(always)]
    fn apply<O: Observer>(&mut self, before: &Position, mv: Move, observer: &mut O) {
        let movers = before.army.on(mv.from()) & before.army.live(before.turn, mv.kind());
        let Some(id) = { movers }.next() else { return };
        let laid = if mv.is_scream() {
            observer
                .note(|| Effect::on_piece(EffectKind::Screamed, self.army.piece(id), mv.from()));
            self.scream(mv.from(), observer)
        } else {
            self.step(id, mv, observer)
        };
        if O::LISTENS {
            for square in laid {
                observer.note(|| Effect::on_ichor(EffectKind::IchorLaid, square));
            }
        }
        self.settle(laid, observer);
        self.move_number = self.move_number.saturating_add(self.turn as u32);
        self.turn = !self.turn;
    }

    /// Moves a piece by itself. Returns the squares on which it lays ichor.
    #[inline(always)]
    fn step(&mut self, id: Id, mv: Move, observer: &mut impl Observer) -> SquareSet {
        let kind = mv.kind();
        let from = mv.from();
        let to = mv.to();
        observer.note(|| {
            Effect::on_piece(EffectKind::Moved, self.army.piece(id), from).towards(Some(to))
        });
        if self.footprint.crowded.contains(from)
            | self.footprint.occupied.contains(to)
            | self.army.digesting.has(id)
        {
            self.step_with_company(id, mv, observer);
        } else {
            let piece = Piece::new(self.turn, kind);
            self.army.places[id & 31] = to.index() as Place;
            self.rekey(zobrist::piece(piece, from), zobrist::piece(piece, to));
            self.footprint.toggle(from.bit() | to.bit(), self.turn, kind);
        }
        if kind == PieceKind::Fiend { geometry::trail(from, to) } else { SquareSet::EMPTY }
    }

    /// A step that leaves a crowd or a Mummy behind, or that engulfs or destroys.
    #[inline(never)]
    fn step_with_company(&mut self, id: Id, mv: Move, observer: &mut impl Observer) {
        let from = mv.from();
        let to = mv.to();
        let engulfs = mv.kind() == PieceKind::LeafPile && self.footprint.occupied.contains(to);
        let fate = if engulfs { EffectKind::Engulfed } else { EffectKind::Destroyed };
        self.clear(to, PieceSet::default(), fate, observer);
        self.footprint.vacate(to);
        self.footprint.toggle(from.bit() | to.bit(), self.turn, mv.kind());
        if self.army.digesting.has(id) {
            observer.note(|| Effect::on_piece(EffectKind::MummyLeft, Piece::MUMMY, from));
            self.set_mummy(from, true);
            self.footprint.deaden(from);
        }
        self.alter(id, |army| {
            army.places[id & 31] = to.index() as Place;
            army.digesting.set(id, engulfs);
        });
        if self.footprint.crowded.contains(from) {
            self.refresh(from);
        }
    }

    /// The four steps after every move or scream.
    #[inline(always)]
    fn settle<O: Observer>(&mut self, laid: SquareSet, observer: &mut O) {
        let laid = self.transform(laid, observer);
        if O::LISTENS {
            for square in self.ichor.drying() & !laid {
                observer.note(|| Effect::on_ichor(EffectKind::IchorDried, square));
            }
        }
        self.ichor.age();
        self.ichor.set(laid, Ichor::FRESH);
    }

    /// The first three steps: promoting, dissolving and petrifying. Returns the new ichor that is left.
    #[inline(always)]
    pub(super) fn transform(&mut self, laid: SquareSet, observer: &mut impl Observer) -> SquareSet {
        let arrived = (self.footprint.live_humans[0] & FAR_RANK[0])
            | (self.footprint.live_humans[1] & FAR_RANK[1]);
        if !arrived.is_empty() {
            self.promote(arrived, observer);
        }
        let mut laid = laid;
        if (self.army.zombies & self.army.present).not_empty() {
            laid &= !self.dissolve(laid, observer);
        }
        self.gazed = self.gaze(Color::White) | self.gaze(Color::Black);
        let struck = self.gazed & (self.footprint.live[0] | self.footprint.live[1]);
        if !struck.is_empty() {
            self.petrify(struck, observer);
        }
        laid
    }

    #[inline(never)]
    fn promote(&mut self, squares: SquareSet, observer: &mut impl Observer) {
        for square in squares {
            let color = if square.rank() == 0 { Color::Black } else { Color::White };
            for id in self.army.on(square) & self.army.live(color, PieceKind::Human) {
                self.zombify(id, observer);
            }
            self.refresh(square);
        }
    }

    pub(super) fn zombify(&mut self, id: Id, observer: &mut impl Observer) {
        let piece = self.army.piece(id);
        let square = self.army.square(id);
        observer.note(|| Effect::on_piece(EffectKind::Promoted, piece, square));
        self.alter(id, |army| {
            army.zombies.set(id, true);
            army.statues.set(id, false);
        });
    }

    /// Returns the squares on which Zombies and ichor vanished.
    #[inline(never)]
    fn dissolve(&mut self, laid: SquareSet, observer: &mut impl Observer) -> SquareSet {
        let mut spent = SquareSet::EMPTY;
        for id in self.army.zombies & self.army.present {
            let square = self.army.square(id);
            if (self.ichorous() | laid).contains(square) {
                self.remove(id, EffectKind::Dissolved, observer);
                self.refresh(square);
                spent |= square.bit();
            }
        }
        self.ichor.set(spent, 0);
        spent
    }

    #[inline(never)]
    fn petrify(&mut self, squares: SquareSet, observer: &mut impl Observer) {
        for square in squares {
            let live = self.army.on(square) & !self.army.statues;
            for id in live & !self.army.zombies {
                let piece = self.army.piece(id);
                observer.note(|| Effect::on_piece(EffectKind::Petrified, piece, square));
                self.rekey(
                    zobrist::piece(piece, square),
                    zobrist::piece(piece.petrified(), square),
                );
                self.army.statues.set(id, true);
                self.army.digesting.set(id, false);
            }
            if (live & self.army.zombies).not_empty() {
                self.refresh(square);
            } else {
                self.footprint.deaden(square);
            }
        }
    }

    /// Removes everything on a square but `spared`.
    #[inline(always)]
    pub(super) fn clear(
        &mut self,
        square: Square,
        spared: PieceSet,
        fate: EffectKind,
        observer: &mut impl Observer,
    ) {
        for id in self.army.on(square) & !spared {
            self.remove(id, fate, observer);
        }
        if self.mummies.contains(square) {
            observer.note(|| Effect::on_piece(fate, Piece::MUMMY, square));
            self.set_mummy(square, false);
        }
    }

    #[inline(always)]
    fn remove(&mut self, id: Id, fate: EffectKind, observer: &mut impl Observer) {
        observer.note(|| Effect::on_piece(fate, self.army.piece(id), self.army.square(id)));
        self.rekey(self.key_of(id), 0);
        self.army.places[id & 31] = GONE;
        self.army.present.set(id, false);
    }

    /// Changes a piece's place or state, and keeps the hash in step.
    #[inline(always)]
    pub(super) fn alter(&mut self, id: Id, change: impl FnOnce(&mut super::Army)) {
        let old = self.key_of(id);
        change(&mut self.army);
        self.rekey(old, self.key_of(id));
    }

    #[inline(always)]
    pub(super) fn set_mummy(&mut self, square: Square, present: bool) {
        let key = |there| zobrist::piece(Piece::MUMMY, square) * u64::from(there);
        self.rekey(key(self.mummies.contains(square)), key(present));
        self.mummies.set(square, present);
    }

    #[inline(always)]
    fn key_of(&self, id: Id) -> u64 {
        zobrist::piece(self.army.piece(id), self.army.square(id))
    }

    #[inline(always)]
    pub(super) fn rekey(&mut self, old: u64, new: u64) {
        self.piece_key = self.piece_key.wrapping_sub(old).wrapping_add(new);
    }
}
