"""Getting at a fight of any kind whose board, channel or GM is gone."""
