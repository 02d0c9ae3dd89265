from .folder import Export as Export, export as export
