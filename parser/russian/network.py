"""The hierarchy-aware parser of Tarasov, Lukina and Izotova (2017), with a richer encoder and candidates.

Shapes: B sentences, n words, P offered properties, N decoder steps, C candidates (fixed, 2n span ends, P).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from parser.grammar import FIXED
from parser.russian.config import Config
from parser.russian.features import (
    GRAM_BUCKETS,
    MOST_PROPERTIES,
    MOST_WORDS,
    PROPERTY_FEATURES,
    SETTING_FEATURES,
    WORD_FEATURES,
)

_MARKS = 3


def padded(indices: Tensor, multiple: int = 32) -> Tensor:
    """With the last index repeated up to a round length. torch compiles a kernel for each new shape, which is slow."""
    return torch.cat([indices, indices[-1:].expand(-len(indices) % multiple)])


class Encoded(NamedTuple):
    memory: Tensor  # [B, n, 3 * token]: attention's keys and values
    copyable: (
        Tensor  # [B, 2n + P, token + filters]: each candidate's vector q, and its half of the scorer's first layer
    )
    summary: Tensor  # [B, state]: where every block starts from


class Encoder(nn.Module):
    def __init__(self, config: Config, vector_size: int) -> None:
        super().__init__()
        self.config = config
        self.grams = nn.Embedding(GRAM_BUCKETS, config.gram_size)
        self.word = nn.Linear(vector_size + config.gram_size + WORD_FEATURES + SETTING_FEATURES, config.word_size)
        self.norm = nn.LayerNorm(config.word_size)
        self.lstm = nn.LSTM(
            config.word_size,
            config.encoder_size,
            config.encoder_layers,
            batch_first=True,
            bidirectional=config.bidirectional,
        )
        self.dropout = nn.Dropout(config.dropout)
        self.size = config.encoder_size * (1 + config.bidirectional)

    def forward(
        self, vectors: Tensor, grams: Tensor, features: Tensor, setting: Tensor, seen: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each word in its context [B, n, size + word], and the sentence as a whole [B, 2 * size]."""
        parts = [
            vectors * seen * 0.5,
            self.grams(grams).mean(2) * seen * 3,
            features * float(self.config.word_features),
            setting * (2.0 * self.config.database_features),
        ]
        words = self.dropout(self.norm(self.word(torch.cat(parts, 2))))
        states, _ = self.lstm(words)
        half = self.config.encoder_size
        ends = torch.cat([states[:, -1, :half], states[:, 0, half:]], 1)
        return torch.cat([self.dropout(states), words], 2), torch.cat([ends, states.amax(1)], 1)


class Block(nn.Module):
    """One LSTM of the decoder. It reads the token and the slower blocks, and starts afresh whenever they step."""

    def __init__(self, token_size: int, slower_size: int, size: int) -> None:
        super().__init__()
        self.size = size
        self.gates = nn.Linear(token_size + slower_size + size, 4 * size)
        self.restart = nn.Linear(slower_size, 2 * size) if slower_size else None

    def tick(self, state: Tensor, token: Tensor, slower: list[Tensor]) -> Tensor:
        # A split by known sizes exports as one operator, where `chunk` takes a dozen.
        output, memory = torch.split(state, [self.size] * 2, 1)
        gates = self.gates(torch.cat([token, *slower, output], 1))
        keep, write, show, update = torch.split(gates, [self.size] * 4, 1)
        memory = torch.sigmoid(keep + 1) * memory + torch.sigmoid(write) * torch.tanh(update)
        return torch.cat([torch.sigmoid(show) * torch.tanh(memory), memory], 1)

    def afresh(self, start: Tensor, slower: list[Tensor]) -> Tensor:
        return torch.tanh(start if self.restart is None else start + self.restart(torch.cat(slower, 1)))

    def forward(self, state: Tensor, token: Tensor, slower: list[Tensor], start: Tensor, lead: Tensor) -> Tensor:
        """`lead` is 0 where the token ticks this block, below 0 where it ticks a slower one, else above 0."""
        state = torch.where(lead[:, None] == 0, self.tick(state, token, slower), state)
        return torch.where(lead[:, None] < 0, self.afresh(start, slower), state)

    def unroll(self, token: Tensor, slower: list[Tensor], start: Tensor, lead: Tensor) -> Tensor:
        """The states that `forward` gives over programs laid end to end, without computing the idle steps.

        A block's runs between restarts do not depend on each other, so all first ticks are one batch, and so on.
        """
        ticks, steps = (lead == 0).cumsum(0), torch.arange(len(lead))
        depth = torch.where(lead > 0, -1, ticks - torch.where(lead < 0, ticks, 0).cummax(0).values)
        latest = torch.where(lead > 0, 0, steps).cummax(0).values
        rows, layers, done = torch.zeros_like(steps), [], 0
        for level in range(int(depth.max()) + 1):
            at = padded(steps[depth == level])
            inputs = [block.index_select(0, at) for block in slower]
            if level == 0:
                layers.append(self.afresh(start.index_select(0, at), inputs))
            else:
                before = layers[-1].index_select(0, rows[latest[at - 1]] - done + len(layers[-1]))
                layers.append(self.tick(before, token.index_select(0, at), inputs))
            rows[at] = done + torch.searchsorted(at, at)
            done += len(at)
        return torch.cat(layers).index_select(0, rows[latest])


class Network(nn.Module):
    def __init__(self, config: Config, vector_size: int) -> None:
        super().__init__()
        self.config, token = config, config.token_size
        self.encoder = Encoder(config, vector_size)
        context = self.encoder.size + config.word_size
        self.fixed = nn.Parameter(torch.randn(len(FIXED), token) * 0.5)
        self.spans = nn.Linear(context, 2 * token)
        self.properties = nn.Linear(vector_size + PROPERTY_FEATURES, token)
        self.memory = nn.Linear(self.encoder.size, 3 * token)

        sizes = config.blocks if config.clocks else (sum(config.blocks),)
        self.blocks = nn.ModuleList(Block(token, sum(sizes[:index]), size) for index, size in enumerate(sizes))
        self.state_sizes = [2 * size for size in sizes]
        state = sum(self.state_sizes)
        self.start = nn.Sequential(nn.Linear(2 * self.encoder.size, 2 * token), nn.Tanh(), nn.Linear(2 * token, state))

        self.reading = nn.Linear(state, 3 * token + _MARKS * config.heads)
        self.attended = nn.Linear(2 * token, 2 * token)
        self.guess = nn.Sequential(nn.ReLU(), nn.Dropout(config.dropout), nn.Linear(2 * token, token + _MARKS))
        if config.candidates:
            # One layer over [h; q], kept as two halves so that each is computed once.
            self.guess_filters = nn.Linear(token, config.filters)
            self.candidate_filters = nn.Linear(token, config.filters, bias=False)
            self.last_filter = nn.Linear(config.filters, 1, bias=False)
        else:
            self.vocabulary = nn.Linear(token, len(FIXED) + 2 * MOST_WORDS + MOST_PROPERTIES)

    def _candidates(self, vectors: Tensor) -> Tensor:
        vectors = torch.tanh(vectors)
        return torch.cat([vectors, self.candidate_filters(vectors)], -1) if self.config.candidates else vectors

    def fixed_candidates(self) -> Tensor:
        return self._candidates(self.fixed)

    def encode(
        self, vectors: Tensor, grams: Tensor, features: Tensor, setting: Tensor, seen: Tensor, offered: Tensor
    ) -> Encoded:
        words, sentence = self.encoder(vectors, grams, features, setting, seen)
        copyable = torch.cat([*self.spans(words).chunk(2, 2), self.properties(offered)], 1)
        return Encoded(self.memory(words[:, :, : self.encoder.size]), self._candidates(copyable), self.start(sentence))

    def advance(self, state: Tensor | None, token: Tensor, clock: Tensor, summary: Tensor) -> Tensor:
        """The states [N, state] after tokens [N, token] that tick clocks [N]. A clock of -1 begins a program.

        With no `state`, the steps are those of whole programs, one after another.
        """
        clock = clock if self.config.clocks else clock.clamp(max=0)
        states: list[Tensor] = []
        for level, (block, start) in enumerate(
            zip(self.blocks, torch.split(summary, self.state_sizes, 1), strict=True)
        ):
            assert isinstance(block, Block)
            inputs = (
                token,
                [slower[:, : size // 2] for slower, size in zip(states, self.state_sizes, strict=False)],
                start,
                clock - level,
            )
            states.append(
                block.unroll(*inputs)
                if state is None
                else block(torch.split(state, self.state_sizes, 1)[level], *inputs)
            )
        return torch.cat(states, 1)

    def choose(
        self, state: Tensor, fixed: Tensor, memory: Tensor, copyable: Tensor, copied: Tensor, cursor: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Scores [N, C] and the guess h [N, token]. `copied` [N, n] marks the used words, `cursor` [N] the last."""
        token, heads = self.config.token_size, self.config.heads
        offset = torch.ones_like(copied).cumsum(1) - 1 - cursor[:, None]
        marks = torch.stack([copied, (offset > 0).to(copied.dtype), 1 / (1 + offset.abs())], 2)  # [N, n, marks]

        hidden, query, leaning = self.reading(state).split([2 * token, token, _MARKS * heads], 1)
        if self.config.attention:
            keys, values = torch.split(memory, [token, 2 * token], 2)
            match = (keys * query[:, None]).unflatten(2, (heads, -1)).sum(3) * (token // heads) ** -0.5
            weights = torch.softmax(match + 3 * (marks @ leaning.unflatten(1, (_MARKS, heads))), 1)  # [N, n, heads]
            hidden = hidden + self.attended(
                (weights[..., None] * torch.unflatten(values, 2, (heads, -1))).sum(1).flatten(1)
            )
        guess, mark_weights = self.guess(hidden).split([token, _MARKS], 1)
        guess = torch.tanh(guess)

        if not self.config.candidates:
            positions = torch.ones_like(copied[0]).cumsum(0).long() - 1
            offers = torch.arange(MOST_PROPERTIES)
            slots = [
                torch.arange(len(FIXED)),
                *(len(FIXED) + part for part in (positions, MOST_WORDS + positions, 2 * MOST_WORDS + offers)),
            ]
            return self.vocabulary(guess)[:, torch.cat(slots)], guess
        filtered = self.guess_filters(guess)[:, None]
        joined = torch.cat([fixed[None, :, token:] + filtered, copyable[:, :, token:] + filtered], 1)
        # The dot product lets a small scorer learn quickly that a candidate near the guess is a good one.
        near = torch.cat([guess @ fixed[:, :token].T, (copyable[:, :, :token] * guess[:, None]).sum(2)], 1)
        bonus = 3 * (marks * mark_weights[:, None]).sum(2)
        bonus = nn.functional.pad(torch.cat([bonus, bonus], 1), (len(FIXED), MOST_PROPERTIES))
        return self.last_filter(torch.tanh(joined)).squeeze(2) + 0.25 * near + bonus, guess
