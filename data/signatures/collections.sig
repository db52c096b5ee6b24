# List, Map, Keyword, MapSet, Access and Tuple.

type nested(a) = (a and not list()) or [nested(a)]

module List
first/1 last/1: (non_empty_list(a)) -> a
first/1 last/1: ([]) -> nil
first/2 last/2: (non_empty_list(a), term()) -> a
first/2 last/2: ([], b) -> b
wrap/1: (nil) -> []
wrap/1: (a and maybe_improper_list()) -> a
wrap/1: (a and not nil and not list()) -> non_empty_list(a)
flatten/1: ([nested(a)]) -> [a]
flatten/1: (list()) -> dynamic(list())
duplicate/2: (a, non_neg_integer()) -> [a]
delete/2: ([a], term()) -> [dynamic(a)]
delete_at/2: ([a], integer()) -> [a]
insert_at/3: ([a], integer(), b) -> non_empty_list(a or b)
replace_at/3: ([a], integer(), b) -> [a or b]
update_at/3: ([a], integer(), (dynamic(a) -> b)) -> [a or b]
pop_at/2: ([a], integer()) -> {a or dynamic(nil), [a]}
foldl/3 foldr/3: ([a], b, (a, b -> b)) -> b
keyfind/3: ([a], term(), non_neg_integer()) -> dynamic(a and tuple()) or nil
keyfind/4: ([a], term(), non_neg_integer(), b) -> dynamic(a and tuple()) or b
keydelete/3: ([a], term(), non_neg_integer()) -> [a]
keystore/4: ([a], term(), non_neg_integer(), b and tuple()) -> non_empty_list(a or b)
to_string/1: (maybe_improper_list()) -> binary()
keytake/3: ([a], term(), non_neg_integer()) -> {dynamic(a and tuple()), [dynamic(a)]} or nil
keyfind!/3: ([a], term(), non_neg_integer()) -> dynamic(a and tuple())
keyreplace/4: ([a], term(), non_neg_integer(), b and tuple()) -> [dynamic(a or b)]
keysort/2: ([a], non_neg_integer()) -> [a]
pop_at/3: ([a], integer(), b) -> {a or b, [a]}

module Map
new/0: () -> %{}
new/1: (a and %{..., __struct__: not_set()}) -> a
new/1: (list() and [{k, v}]) -> %{optional(k) => v}
new/1: (struct() or function()) -> dynamic(map())
new/2: (Enumerable.t(a), (a -> {k, v})) -> %{optional(k) => v}
get/2 fetch!/2: (map(), term()) -> dynamic()
get/3: (map(), term(), term()) -> dynamic()
get_lazy/3: (%{optional(term()) => v}, term(), (() -> b)) -> dynamic(v) or b
fetch/2: (map(), term()) -> {:ok, dynamic()} or :error
has_key?/2: (map(), term()) -> boolean()
put/3 put_new/3: (map(), term(), term()) -> map()
delete/2: (map(), term()) -> map()
pop/2: (map(), term()) -> {dynamic(), map()}
pop/3: (map(), term(), term()) -> {dynamic(), map()}
update/4: (map(), term(), term(), (term() -> term())) -> map()
update!/3: (map(), term(), (term() -> term())) -> map()
merge/2: (map(), map()) -> map()
from_struct/1: (atom() or struct()) -> map()
keys/1: (%{optional(k) => term()}) -> [k]
values/1: (%{optional(term()) => v}) -> [v]
to_list/1: (%{optional(k) => v}) -> [{k, v}]
take/2 drop/2: (map(), list()) -> map()
filter/2 reject/2: (%{optional(k) => v}, ({k, v} -> term())) -> %{optional(k) => dynamic(v)}

module Keyword
get/2 fetch!/2: (list(), atom()) -> dynamic()
get/3: (list(), atom(), term()) -> dynamic()
fetch/2: (list(), atom()) -> {:ok, dynamic()} or :error
has_key?/2: (list(), atom()) -> boolean()
keyword?/1: (term()) -> boolean()
keys/1: ([{k and atom(), term()}]) -> [k]
values/1: ([{term(), v}]) -> [v]
put/3: ([a], k and atom(), v) -> [{k, v} | [a]]
put_new/3: ([a], k and atom(), v) -> non_empty_list(dynamic(a or {k, v}))
delete/2: ([a], atom()) -> [dynamic(a)]
take/2 drop/2: ([a], list()) -> [dynamic(a)]
split/2: ([a], list()) -> {[dynamic(a)], [dynamic(a)]}
merge/2: ([a], [b]) -> [dynamic(a or b)]
pop/2 pop!/2 pop_first/2: ([a], atom()) -> {dynamic(), [dynamic(a)]}
pop/3 pop_first/3: ([a], atom(), term()) -> {dynamic(), [dynamic(a)]}
new/0: () -> []
new/1: (Enumerable.t({k and atom(), v})) -> [{k, v}]
new/2: (Enumerable.t(a), (a -> {k and atom(), v})) -> [{k, v}]
get_values/2: (list(), atom()) -> [dynamic()]
get_lazy/3: (list(), atom(), (() -> b)) -> dynamic() or b
pop_lazy/3: ([a], atom(), (() -> b)) -> {dynamic() or b, [dynamic(a)]}
put_new_lazy/3: ([a], k and atom(), (() -> v)) -> non_empty_list(dynamic(a or {k, v}))
update/4: ([a], k and atom(), v, (dynamic() -> b)) -> non_empty_list(dynamic(a or {k, v or b}))
update!/3: ([a], k and atom(), (dynamic() -> b)) -> non_empty_list(dynamic(a or {k, b}))
filter/2: ([a], (a -> term())) -> [kept]
reject/2: ([a], (a -> term())) -> [dropped]
split_with/2: ([a], (a -> term())) -> {[kept], [dropped]}

module MapSet
new/0: () -> MapSet.t(none())
new/1: (Enumerable.t(a)) -> MapSet.t(a)
new/2: (Enumerable.t(a), (a -> b)) -> MapSet.t(b)
put/2: (MapSet.t(a), b) -> MapSet.t(a or b)
delete/2: (MapSet.t(a), term()) -> MapSet.t(a)
union/2: (MapSet.t(a), MapSet.t(b)) -> MapSet.t(a or b)
difference/2 intersection/2: (MapSet.t(a), MapSet.t(term())) -> MapSet.t(a)
to_list/1: (MapSet.t(a)) -> [a]
filter/2: (MapSet.t(a), (a -> term())) -> MapSet.t(kept)
reject/2: (MapSet.t(a), (a -> term())) -> MapSet.t(dropped)
symmetric_difference/2: (MapSet.t(a), MapSet.t(b)) -> MapSet.t(a or b)

module Access
get/2: (map() or list() or nil, term()) -> dynamic()
get/3: (map() or list() or nil, term(), term()) -> dynamic()
pop/2: (map() or list() or nil, term()) -> {dynamic(), dynamic()}
get_and_update/3: (map() or list(), term(), (dynamic() -> term())) -> {dynamic(), dynamic()}
fetch/2: (map() or list() or nil, term()) -> {:ok, dynamic()} or :error

module Tuple
to_list/1: (tuple()) -> dynamic(list())
