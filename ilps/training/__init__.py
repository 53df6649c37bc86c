"""Making bundles and tuned profiles. The only package that imports torch."""
