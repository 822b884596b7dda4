"""Problems, the one search loop, the strategies built on it, and their results and traces."""
