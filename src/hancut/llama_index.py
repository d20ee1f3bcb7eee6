"""LlamaIndex's BM25 retriever, with index terms. Its own can no longer be given a tokenizer."""

from collections.abc import Sequence
from typing import Any, Self

from hancut.analysis.indexing import index_terms
from hancut.bulk.batch import index_terms_batch
from hancut.errors import HancutError
from hancut.segmenter import Segmenter

try:
    import bm25s
    import numpy as np
    from llama_index.core.schema import BaseNode, MetadataMode, NodeWithScore, QueryBundle
    from llama_index.core.vector_stores.utils import metadata_dict_to_node, node_to_metadata_dict
    from llama_index.retrievers import bm25
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "hancut.llama_index needs LlamaIndex: pip install llama-index-retrievers-bm25"
    ) from error


class BM25Retriever(bm25.BM25Retriever):  # type: ignore[misc, unused-ignore]
    """Takes the options of LlamaIndex's, and returns no node that has none of a query's terms."""

    def __init__(
        self,
        nodes: Sequence[BaseNode] | None = None,
        *,
        segmenter: Segmenter | None = None,
        existing_bm25: bm25s.BM25 | None = None,
        **options: Any,
    ) -> None:
        self.segmenter = Segmenter() if segmenter is None else segmenter
        if existing_bm25 is None:
            if not nodes:
                raise HancutError("there are no nodes to index")
            existing_bm25 = bm25s.BM25(
                corpus=[node_to_metadata_dict(node) | {"node_id": node.node_id} for node in nodes]
            )
            texts = [node.get_content(MetadataMode.EMBED) for node in nodes]
            existing_bm25.index(index_terms_batch(self.segmenter, texts), show_progress=False)
        super().__init__(existing_bm25=existing_bm25, **options)

    @classmethod
    def from_persist_dir(
        cls,
        path: str,
        encoding: str = "utf-8",
        *,
        segmenter: Segmenter | None = None,
        **options: Any,
    ) -> Self:
        """The folder does not hold the segmenter, so give it again."""
        retriever = super().from_persist_dir(path, encoding, **options)
        assert isinstance(retriever, cls)
        if segmenter is not None:
            retriever.segmenter = segmenter
        return retriever

    def _retrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        terms = index_terms(self.segmenter, query_bundle.query_str)
        if not terms:
            return []
        mask = np.array(self.corpus_weight_mask) if self.corpus_weight_mask else None
        (found,), (scores,) = self.bm25.retrieve(
            [terms], self.corpus, self.similarity_top_k, show_progress=False, weight_mask=mask
        )
        return [
            NodeWithScore(node=metadata_dict_to_node(entry), score=float(score))
            for entry, score in zip(found, scores, strict=True)
            if score > 0
        ]
