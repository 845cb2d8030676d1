"""Pasted text to cases.

    bytes -encodings-> text -cleaning-> plain text -sections-> inputs and answers

An input with brackets or quotes goes `literals`, `tokens`, `code` and `calls`, `assembly`. One
without goes `sheet`, `plain`. `reader` chooses, and `limits` guards them all.
"""
