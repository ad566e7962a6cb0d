"""MASP's settings. A checkpoint and a shipped model carry theirs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    # The paper's three alignments.
    space: bool = True
    """A discriminator guesses the language from the encoder's states, and the encoder learns to mislead it."""
    word: bool = True
    """The vectors of a dictionary pair are drawn together."""
    sentence: bool = True
    """A translation pair's encodings are drawn together, and a random pair's apart."""
    contrast: float = 6.0
    """The scale of a softmax over the batch's cosines, which must pick each translation. 0 gives the paper's loss."""
    alignment_weight: float = 0.1
    """Of their sum, beside the parsing loss."""

    word_size: int = 128
    encoder_size: int = 144
    encoder_layers: int = 2
    token_size: int = 64
    decoder_size: int = 224
    attention_size: int = 48
    context_size: int = 0
    """How many numbers follow a word's marks: its state in another, frozen encoder."""
    loose_grammar: bool = False
    """Whether the decoder may join tokens in ways that the corpus does not show. It is for small corpora."""

    dropout: float = 0.15
    decoder_dropout: float = 0.0
    """On the encoder's states and the previous token, as the decoder reads them. It is for small corpora."""
    smoothing: float = 0.0
    """The share of the parsing loss that is spread over all tokens."""
    word_dropout: float = 0.05
    """How often a word is read as unknown in training."""
    name_dropout: float = 0.15
    """The same for the words that are copied."""

    @property
    def aligning(self) -> bool:
        return self.space or self.word or self.sentence
