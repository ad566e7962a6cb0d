"""The parser's settings. A checkpoint and a shipped model carry theirs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    # The paper's three parts.
    candidates: bool = True
    """Score a list that the grammar has filtered. Off, a softmax runs over a fixed vocabulary and word positions."""
    supervision: float = 0.03
    """The weight in the loss of the distance from the guess to the right token's vector. 0 is off."""
    clocks: bool = True
    """Three blocks, each on its own clock. Off, one LSTM as large as the three steps on every token."""

    # What is added to the paper's model.
    bidirectional: bool = True
    attention: bool = True
    word_features: bool = True
    """Grammatical tags and the shape of a word."""
    database_features: bool = True

    gram_size: int = 64
    word_size: int = 256
    encoder_size: int = 192
    encoder_layers: int = 2
    blocks: tuple[int, int, int] = (128, 192, 128)
    """F, S and A."""
    token_size: int = 128
    filters: int = 32
    heads: int = 4

    dropout: float = 0.12
    word_dropout: float = 0.035
    """How often a word's identity is hidden in training, so that the parser copes with words it has never met."""
    name_dropout: float = 0.15
    """The same for the words that the program copies."""
