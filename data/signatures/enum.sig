# Enum and Stream.

# No stream has the field `element`: it only carries the type. Some streams are functions, which cannot.
type stream(a) = %Stream{optional(:element) => a}
type same_length(a) = [a]
type sorter(a) = (a, a -> boolean()) or atom() or {:asc or :desc, atom()}

module Enum
to_list/1 reverse/1 sort/1 uniq/1 dedup/1 shuffle/1: (Enumerable.t(a)) -> same_length(a)
reverse/2 concat/2: (Enumerable.t(a), Enumerable.t(b)) -> [a or b]
concat/1: (Enumerable.t(Enumerable.t(a))) -> [a]
count/1: (Enumerable.t()) -> non_neg_integer()
empty?/1 all?/1 any?/1: (Enumerable.t()) -> boolean()
member?/2: (Enumerable.t(), term()) -> boolean()
join/1: (Enumerable.t(String.Chars.t())) -> binary()
join/2: (Enumerable.t(String.Chars.t()), binary()) -> binary()
sum/1 product/1: ([integer()] or %Range{}) -> integer()
sum/1 product/1: (Enumerable.t(number())) -> dynamic(number())
min/1 max/1 random/1: (Enumerable.t(a)) -> a
min/2 max/2: (Enumerable.t(a), (() -> b)) -> a or b
min/2 max/2: (Enumerable.t(a), sorter(a)) -> a
min/3 max/3: (Enumerable.t(a), sorter(a), (() -> b)) -> a or b
min_max/1: (Enumerable.t(a)) -> {a, a}
at/2: (non_empty_list(a), -1..0) -> a
at/2: ([], integer()) -> nil
at/2: (Enumerable.t(a), integer()) -> a or dynamic(nil)
at/3: (Enumerable.t(a), integer(), b) -> a or b
fetch/2: (Enumerable.t(a), integer()) -> {:ok, a} or :error
fetch!/2: (Enumerable.t(a), integer()) -> dynamic(a)
take/2 drop/2 take_every/2 drop_every/2 take_random/2: (Enumerable.t(a), integer()) -> [a]
slice/2: (Enumerable.t(a), %Range{}) -> [a]
slice/3: (Enumerable.t(a), integer(), non_neg_integer()) -> [a]
split/2: (Enumerable.t(a), integer()) -> {[a], [a]}
chunk_every/2: (Enumerable.t(a), pos_integer()) -> [non_empty_list(a)]
chunk_every/3: (Enumerable.t(a), pos_integer(), pos_integer()) -> [non_empty_list(a)]
chunk_every/4: (Enumerable.t(a), pos_integer(), pos_integer(), :discard) -> [non_empty_list(a)]
chunk_every/4: (Enumerable.t(a), pos_integer(), pos_integer(), Enumerable.t(b)) -> [non_empty_list(a or b)]
reverse_slice/3: (Enumerable.t(a), non_neg_integer(), non_neg_integer()) -> [a]
slide/3: (Enumerable.t(a), %Range{} or integer(), integer()) -> [a]
intersperse/2: (Enumerable.t(a), b) -> [a or b]
with_index/1: (Enumerable.t(a)) -> same_length({a, non_neg_integer()})
with_index/2: (Enumerable.t(a), integer()) -> same_length({a, integer()})
with_index/2: (Enumerable.t(a), (a, non_neg_integer() -> b)) -> same_length(b)
zip/2: (Enumerable.t(a), Enumerable.t(b)) -> [{a, b}]
unzip/1: (Enumerable.t({a, b})) -> {[a], [b]}
frequencies/1: (Enumerable.t(a)) -> %{optional(a) => pos_integer()}
sort/2: (Enumerable.t(a), (a, a -> term())) -> same_length(a)
sort/2: (Enumerable.t(a), atom() or {:asc or :desc, atom()}) -> same_length(a)

each/2: (Enumerable.t(a), (a -> term())) -> :ok
map/2: (Enumerable.t(a), (a -> b)) -> same_length(b)
flat_map/2: (Enumerable.t(a), (a -> Enumerable.t(b))) -> [b]
map_join/2: (Enumerable.t(a), (a -> String.Chars.t())) -> binary()
map_join/3: (Enumerable.t(a), binary(), (a -> String.Chars.t())) -> binary()
map_intersperse/3: (Enumerable.t(a), c, (a -> b)) -> [b or c]
zip_with/3: (Enumerable.t(a), Enumerable.t(b), (a, b -> c)) -> [c]
filter/2 take_while/2: (Enumerable.t(a), (a -> term())) -> [kept]
reject/2: (Enumerable.t(a), (a -> term())) -> [dropped]
split_with/2: (Enumerable.t(a), (a -> term())) -> {[kept], [dropped]}
split_while/2: (Enumerable.t(a), (a -> term())) -> {[kept], [a]}
drop_while/2: (Enumerable.t(a), (a -> term())) -> [a]
uniq_by/2 dedup_by/2 sort_by/2: (Enumerable.t(a), (a -> term())) -> same_length(a)
sort_by/3: (Enumerable.t(a), (a -> term()), sorter(term())) -> same_length(a)
chunk_by/2: (Enumerable.t(a), (a -> term())) -> [non_empty_list(a)]
find/2: (Enumerable.t(a), (a -> term())) -> kept or nil
find/3: (Enumerable.t(a), b, (a -> term())) -> kept or b
find_index/2: (Enumerable.t(a), (a -> term())) -> non_neg_integer() or nil
find_value/2: (Enumerable.t(a), (a -> b)) -> (b and not falsy()) or nil
find_value/3: (Enumerable.t(a), c, (a -> b)) -> (b and not falsy()) or c
all?/2 any?/2: (Enumerable.t(a), (a -> term())) -> boolean()
count/2: (Enumerable.t(a), (a -> term())) -> non_neg_integer()
min_by/2 max_by/2: (Enumerable.t(a), (a -> term())) -> a
min_by/3 max_by/3: (Enumerable.t(a), (a -> term()), (() -> b)) -> a or b
min_by/3 max_by/3: (Enumerable.t(a), (a -> term()), sorter(term())) -> a
min_by/4 max_by/4: (Enumerable.t(a), (a -> term()), sorter(term()), (() -> b)) -> a or b
min_max_by/2: (Enumerable.t(a), (a -> term())) -> {a, a}
count_until/3: (Enumerable.t(a), (a -> term()), integer()) -> non_neg_integer()
map_every/3: (Enumerable.t(a), non_neg_integer(), (dynamic(a) -> b)) -> [a or b]
zip_with/2: (Enumerable.t(Enumerable.t(a)), ([a] -> b)) -> [b]
sum_by/2 product_by/2: (Enumerable.t(a), (a -> number())) -> dynamic(number())
group_by/2: (Enumerable.t(a), (a -> k)) -> %{optional(k) => non_empty_list(a)}
group_by/3: (Enumerable.t(a), (a -> k), (a -> v)) -> %{optional(k) => non_empty_list(v)}
frequencies_by/2: (Enumerable.t(a), (a -> k)) -> %{optional(k) => pos_integer()}

reduce/2: (Enumerable.t(a), (a, a or b -> b)) -> a or b
reduce/3: (Enumerable.t(a), b, (a, b -> b)) -> b
reduce_while/3: (Enumerable.t(a), b, (a, b -> {:cont, b} or {:halt, c})) -> b or c
map_reduce/3: (Enumerable.t(a), b, (a, b -> {c, b})) -> {[c], b}
flat_map_reduce/3: (Enumerable.t(a), b, (a, b -> {Enumerable.t(c) or :halt, b})) -> {[c], b}
scan/3: (Enumerable.t(a), b, (a, b -> b)) -> [dynamic(b)]
scan/2: (Enumerable.t(a), (a, a or b -> b)) -> [dynamic(a or b)]
zip_reduce/3: (Enumerable.t(Enumerable.t(a)), b, ([a], b -> b)) -> b
zip_reduce/4: (Enumerable.t(a), Enumerable.t(c), b, (a, c, b -> b)) -> b

into/2: (Enumerable.t({k, v}), %{}) -> %{optional(k) => v}
into/2: (Enumerable.t(a), [b]) -> [a or b]
into/2: (Enumerable.t(a), MapSet.t(b)) -> MapSet.t(a or b)
into/2: (Enumerable.t(binary() or maybe_improper_list()), binary()) -> binary()
into/2: (Enumerable.t(bitstring()), bitstring()) -> dynamic(bitstring())
into/2: (Enumerable.t({term(), term()}), %{..., __struct__: not_set()}) -> dynamic(map())
into/2: (Enumerable.t(), Collectable.t()) -> dynamic()
into/3: (Enumerable.t(a), %{}, (a -> {k, v})) -> %{optional(k) => v}
into/3: (Enumerable.t(a), [], (a -> b)) -> [b]
into/3: (Enumerable.t(a), non_empty_list(term()) or bitstring() or (map() and not %{}), (a -> term())) -> dynamic()

module Stream
map/2: (Enumerable.t(a), (a -> b)) -> stream(b)
filter/2 take_while/2: (Enumerable.t(a), (a -> term())) -> stream(kept)
reject/2: (Enumerable.t(a), (a -> term())) -> stream(dropped)
each/2 drop_while/2 uniq_by/2 dedup_by/2: (Enumerable.t(a), (a -> term())) -> stream(a)
uniq/1 dedup/1: (Enumerable.t(a)) -> stream(a)
with_index/1: (Enumerable.t(a)) -> stream({a, non_neg_integer()})
take/2: (Enumerable.t(a), non_neg_integer()) -> stream(a)
take/2: (Enumerable.t(), neg_integer()) -> dynamic(function())
drop/2: (Enumerable.t(a), integer()) -> stream(a)
flat_map/2: (Enumerable.t(a), (a -> Enumerable.t(b))) -> stream(b) or dynamic(function())
with_index/2: (Enumerable.t(a), integer()) -> stream({a, integer()})
with_index/2: (Enumerable.t(a), (a, non_neg_integer() -> b)) -> stream(b)
take_every/2 drop_every/2: (Enumerable.t(a), non_neg_integer()) -> stream(a)
map_every/3: (Enumerable.t(a), non_neg_integer(), (dynamic(a) -> b)) -> stream(a or b)
chunk_every/2: (Enumerable.t(a), pos_integer()) -> stream(non_empty_list(a))
chunk_every/3: (Enumerable.t(a), pos_integer(), pos_integer()) -> stream(non_empty_list(a))
chunk_by/2: (Enumerable.t(a), (a -> term())) -> stream(non_empty_list(a))
scan/3: (Enumerable.t(a), b, (a, b -> b)) -> stream(dynamic(b))
transform/3: (Enumerable.t(a), b, (a, b -> {Enumerable.t() or :halt, b})) -> dynamic(function())
unfold/2: (b, (b -> {term(), b} or nil)) -> dynamic(function())
iterate/2: (b, (b -> b)) -> dynamic(function())
