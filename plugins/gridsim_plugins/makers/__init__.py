"""Makers of random cases, where the declared input cannot describe a valid or a hard one."""
