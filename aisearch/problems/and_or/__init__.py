"""Problems that are solved by decomposition."""

__all__: list[str] = []
