from cartapp.cache import Cache


def test_the_result_used_longest_ago_is_dropped():
    cache, made = Cache(2), []
    for key in "abacab":
        assert cache.get(key, lambda key=key: made.append(key) or key.upper()) == key.upper()
    assert made == list("abcb")
