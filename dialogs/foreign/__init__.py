"""Questions in English and Chinese. Imported only when one is first asked."""
