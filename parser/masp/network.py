"""MASP: Shao, Gong, Qi, Duan and Lin, "Multi-level alignment pretraining for multi-lingual semantic parsing" (2020).

Shapes: B questions, n words, T decoder steps, V tokens of the grammar.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from parser.masp.config import Config
from parser.masp.features import FEATURES, LANGUAGES


class Encoder(nn.Module):
    """One BiLSTM for both languages. Each language's word vectors pass through a linear map of their own."""

    def __init__(self, config: Config, words: int) -> None:
        super().__init__()
        size, self.size = config.word_size, 2 * config.encoder_size
        self.vectors = nn.Embedding(words, size)
        self.maps = nn.ModuleList(nn.Linear(size, size, bias=False) for _ in LANGUAGES)
        self.features = nn.Linear(FEATURES + config.context_size, size)
        # The directions are kept apart, so that padding stays behind the words in both without packing, which is slow.
        inputs = [size, *[self.size] * (config.encoder_layers - 1)]
        self.forwards, self.backwards = (
            nn.ModuleList(nn.LSTM(width, config.encoder_size, batch_first=True) for width in inputs) for _ in range(2)
        )
        self.dropout = nn.Dropout(config.dropout)

    def mapped(self, words: Tensor, language: Tensor) -> Tensor:
        vectors = self.vectors(words)
        return torch.where(language[:, None, None] == 0, self.maps[0](vectors), self.maps[1](vectors))

    def forward(self, words: Tensor, features: Tensor, language: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """The states [B, n, size], zero where `present` [B, n] is not, and the two final states [B, size]."""
        position, last = present.long().cumsum(1) - 1, present.long().sum(1, keepdim=True) - 1
        turned = (last - position)[..., None]

        def reverse(sequence: Tensor) -> Tensor:
            return sequence.gather(1, turned.expand(-1, -1, sequence.shape[2]))

        states = self.mapped(words, language) + 3 * self.features(features)
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            states = self.dropout(states)
            ahead, behind = forwards(states)[0], reverse(backwards(reverse(states))[0])
            states = torch.cat([ahead, behind], 2)
        return states * present[..., None], torch.cat([reverse(ahead)[:, 0], behind[:, 0]], 1)


class Decoder(nn.Module):
    """An LSTM with additive attention. A gate g mixes writing a token with copying a word."""

    def __init__(self, config: Config, tokens: int, memory: int) -> None:
        super().__init__()
        size, token = config.decoder_size, config.token_size
        self.tokens = nn.Parameter(torch.randn(tokens, token))
        self.copied = nn.Linear(memory, token)
        self.start = nn.Linear(memory, 2 * size)
        self.lstm = nn.LSTM(token, size, batch_first=True)
        self.keys = nn.Linear(memory, config.attention_size)
        self.query = nn.Linear(size, config.attention_size, bias=False)
        self.energy = nn.Linear(config.attention_size, 1, bias=False)
        self.output = nn.Sequential(
            nn.Linear(size + memory, size), nn.Tanh(), nn.Dropout(config.dropout), nn.Linear(size, tokens)
        )
        self.gate = nn.Linear(memory + size + token, 1)

    def prepare(self, memory: Tensor, final: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each action's vector [B, V + n, token], attention's keys, and the first state."""
        actions = torch.cat(
            [self.tokens[None].expand(memory.shape[0], -1, -1).to(memory.dtype), self.copied(memory)], 1
        )
        return actions, self.keys(memory), torch.tanh(self.start(final))

    def forward(
        self, state: Tensor, previous: Tensor, memory: Tensor, keys: Tensor, present: Tensor, spelt: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The next state, and the actions' log probabilities [B, T, V + n], after the actions `previous` [B, T, token].

        `spelt` [B, n, V] marks the words that are themselves constants, so that copying one also writes it.
        """
        outputs, (hidden, cell) = self.lstm(previous, tuple(part.contiguous() for part in state[None].chunk(2, 2)))
        energies = 3 * self.energy(torch.tanh(keys[:, None] + self.query(outputs)[:, :, None])).squeeze(3).float()
        attention = torch.softmax(energies - 1e4 * (1 - present[:, None]), 2)
        context = attention @ memory
        gate = torch.sigmoid(self.gate(torch.cat([context, outputs, previous], 2)).float())
        written = torch.softmax(self.output(torch.cat([outputs, context], 2)).float(), 2)
        mixed = torch.cat([(1 - gate) * written + gate * (attention @ spelt), gate * attention], 2)
        return torch.cat([hidden[0], cell[0]], 1), torch.log(mixed + 1e-9)


class Network(nn.Module):
    def __init__(self, config: Config, words: int, tokens: int) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config, words)
        self.decoder = Decoder(config, tokens, self.encoder.size)
        self.discriminator = nn.Linear(self.encoder.size, len(LANGUAGES))

    def languages(self, memory: Tensor) -> Tensor:
        """The discriminator's scores [B, languages]."""
        scores: Tensor = self.discriminator(_summed(memory))
        return scores

    def space_losses(self, memory: Tensor, language: Tensor) -> tuple[Tensor, Tensor]:
        """The discriminator's loss, which trains it alone, and the encoder's against the flipped label, likewise."""
        judge, guessed = self.discriminator, self.languages(memory.detach())
        misled = functional.linear(_summed(memory), judge.weight.detach(), judge.bias.detach())
        return functional.cross_entropy(guessed, language), functional.cross_entropy(misled, 1 - language)

    def word_loss(self, english: Tensor, chinese: Tensor) -> Tensor:
        """1 − cos over dictionary pairs [W, length], padded with 0. A Chinese word is the sum of its characters."""
        ours, theirs = (
            (self.encoder.mapped(words, torch.full((len(words),), language)) * (words > 0)[..., None]).sum(1)
            for language, words in enumerate((english, chinese))
        )
        return (1 - functional.cosine_similarity(ours.float(), theirs.float())).mean()

    def sentence_loss(self, final: Tensor, pairs: Tensor) -> Tensor:
        if not self.config.contrast:
            translated, random = pair_cosines(final, pairs)
            return (1 - translated).mean() + (1 + random).mean()
        english, chinese = (functional.normalize(final[side].float()) for side in pairs.unbind(1))
        return functional.cross_entropy(self.config.contrast * (english @ chinese.T).float(), torch.arange(len(pairs)))


def _summed(memory: Tensor) -> Tensor:
    return memory.sum(1).float() / 8


def pair_cosines(final: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
    """Of the translation pairs [P, 2], and of as many random ones."""
    english, chinese = final[pairs[:, 0]].float(), final[pairs[:, 1]].float()
    return functional.cosine_similarity(english, chinese), functional.cosine_similarity(english, chinese.roll(1, 0))
