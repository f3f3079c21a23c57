"""`lab atlas`: measuring which attributes replace a resource and which update it in place.

Start at measure.py. It builds trials (one changed attribute each) from the provider's schema and
plans them all. For docker_container, it also applies the updates to real containers.
"""
