# The operators and built-in functions.

type falsy() = nil or false
# OTP 29 compiles patterns that its own binary:cp() does not list.
type byte_pattern() = binary() or [binary()] or {atom(), reference()}

module :erlang
is_atom/1 is_binary/1 is_bitstring/1 is_boolean/1 is_float/1 is_function/1 is_integer/1 is_list/1
  is_map/1 is_number/1 is_pid/1 is_port/1 is_reference/1 is_tuple/1: (term()) -> boolean()
==/2 /=/2 =:=/2 =/=/2 </2 >/2 =</2 >=/2: (term(), term()) -> boolean()
is_function/2: (term(), non_neg_integer()) -> boolean()
is_map_key/2: (term(), map()) -> boolean()
not/1: (boolean()) -> boolean()
and/2 or/2 xor/2: (boolean(), boolean()) -> boolean()
+/1 -/1: (number()) -> number()
+/2 -/2 */2: (number(), number()) -> number()
//2: (number(), number()) -> float()
div/2 rem/2 band/2 bor/2 bxor/2: (non_neg_integer(), non_neg_integer()) -> non_neg_integer()
div/2 rem/2 band/2 bor/2 bxor/2: (integer(), integer()) -> integer()
bsl/2 bsr/2: (integer(), integer()) -> integer()
bnot/1: (integer()) -> integer()
abs/1: (integer()) -> non_neg_integer()
abs/1: (float()) -> float()
round/1 trunc/1 ceil/1 floor/1: (number()) -> integer()
float/1: (number()) -> float()
min/2: (a and number(), b and number()) -> a or b
min/2: (a, b) -> dynamic(a or b)
max/2: (a and number(), b and number()) -> a or b
max/2: (a, b) -> dynamic(a or b)

length/1: (list()) -> non_neg_integer()
hd/1 tl/1: (nonempty_maybe_improper_list()) -> dynamic()
++/2: (list(), term()) -> dynamic()
--/2: ([a], list()) -> [dynamic(a)]
element/2: (pos_integer(), tuple()) -> dynamic()
setelement/3: (pos_integer(), tuple(), term()) -> tuple()
insert_element/3: (pos_integer(), tuple(), term()) -> tuple()
delete_element/2: (pos_integer(), tuple()) -> tuple()
tuple_size/1: (tuple()) -> non_neg_integer()
tuple_to_list/1: (tuple()) -> dynamic(list())
list_to_tuple/1: (list()) -> tuple()
map_get/2: (term(), map()) -> dynamic()
map_size/1: (map()) -> non_neg_integer()
byte_size/1 bit_size/1: (bitstring()) -> non_neg_integer()
binary_part/3: (binary(), non_neg_integer(), integer()) -> binary()

atom_to_binary/1: (atom()) -> binary()
atom_to_list/1: (atom()) -> [char()]
binary_to_atom/1 binary_to_existing_atom/1: (binary()) -> atom()
binary_to_integer/1: (binary()) -> integer()
binary_to_float/1: (binary()) -> float()
integer_to_binary/1: (integer()) -> binary()
integer_to_list/1: (integer()) -> non_empty_list(char())
iolist_to_binary/1: (iodata()) -> binary()
iolist_size/1: (iodata()) -> non_neg_integer()

error/1 exit/1 throw/1 nif_error/1: (term()) -> none()
error/2: (term(), term()) -> none()
error/3: (term(), term(), term()) -> none()
raise/3: (:error or :exit or :throw, term(), list()) -> none()
apply/2: (function(), list()) -> dynamic()
apply/3: (atom(), atom(), list()) -> dynamic()
make_fun/3: (atom(), atom(), arity()) -> function()
function_exported/3: (atom(), atom(), arity()) -> boolean()
make_ref/0: () -> reference()
node/0: () -> atom()
whereis/1: (atom()) -> pid() or dynamic(port() or :undefined)
self/0: () -> pid()
spawn/1 spawn_link/1: ((() -> term())) -> pid()
send/2 !/2: (pid() or port() or reference() or (atom() and not nil) or {atom(), atom()}, a) -> a
get/1 erase/1: (term()) -> dynamic()
put/2: (term(), term()) -> dynamic()

module :lists
reverse/1 sort/1 usort/1 uniq/1: ([a]) -> same_length(a)
reverse/2: ([a], [b]) -> [a or b]
reverse/2: (list(), term()) -> dynamic()
append/1: ([[a]]) -> [a]
append/1: (list()) -> dynamic()
append/2: ([a], [b]) -> [a or b]
append/2: (list(), term()) -> dynamic()
flatten/1: ([nested(a)]) -> [a]
flatten/1: (list()) -> dynamic(list())
last/1 max/1 min/1: (non_empty_list(a)) -> a
nth/2: (pos_integer(), non_empty_list(a)) -> dynamic(a)
nthtail/2: (non_neg_integer(), [a]) -> [a]
sublist/2: ([a], non_neg_integer()) -> [a]
droplast/1: (non_empty_list(a)) -> [a]
split/2: (non_neg_integer(), [a]) -> {[a], [a]}
duplicate/2: (non_neg_integer(), a) -> [a]
delete/2: (term(), [a]) -> [a]
member/2: (term(), list()) -> boolean()
seq/2: (integer(), integer()) -> [integer()]
sum/1: ([integer()]) -> integer()
sum/1: ([number()]) -> dynamic(number())
zip/2: ([a], [b]) -> [{a, b}]
unzip/1: ([{a, b}]) -> {[a], [b]}
join/2: (a, [b]) -> [a or b]
map/2: ((a -> b), [a]) -> same_length(b)
flatmap/2: ((a -> [b]), [a]) -> [b]
foreach/2: ((a -> term()), [a]) -> :ok
filter/2 takewhile/2: ((a -> boolean()), [a]) -> [kept]
dropwhile/2: ((a -> boolean()), [a]) -> [a]
partition/2: ((a -> boolean()), [a]) -> {[kept], [dropped]}
splitwith/2: ((a -> boolean()), [a]) -> {[kept], [a]}
any/2 all/2: ((a -> boolean()), [a]) -> boolean()
search/2: ((a -> boolean()), [a]) -> {:value, kept} or false
sort/2: ((a, a -> boolean()), [a]) -> [a]
foldl/3 foldr/3: ((a, b -> b), b, [a]) -> b
mapfoldl/3 mapfoldr/3: ((a, b -> {c, b}), b, [a]) -> {[c], b}
keyfind/3: (term(), pos_integer(), [a]) -> dynamic(a and tuple()) or false
keymember/3: (term(), pos_integer(), list()) -> boolean()
keydelete/3: (term(), pos_integer(), [a]) -> [a]
keysort/2 ukeysort/2: (pos_integer(), [a]) -> [a]
keystore/4: (term(), pos_integer(), [a], b and tuple()) -> non_empty_list(a or b)
keyreplace/4: (term(), pos_integer(), [a], b and tuple()) -> [a or b]
keysearch/3: (term(), pos_integer(), [a]) -> {:value, dynamic(a and tuple())} or false
keytake/3: (term(), pos_integer(), [a]) -> {:value, dynamic(a and tuple()), [dynamic(a)]} or false
keymerge/3 ukeymerge/3: (pos_integer(), [a], [b]) -> [a or b]
filtermap/2: ((a -> boolean() or {true, b}), [a]) -> [dynamic(a or b)]

# Its spec gives every atom key the value true.
module :proplists
to_map/1: (list()) -> dynamic(map())

module :maps
get/2: (term(), map()) -> dynamic()
get/3: (term(), map(), term()) -> dynamic()
find/2: (term(), map()) -> {:ok, dynamic()} or :error
put/3 update/3: (term(), term(), map()) -> map()
remove/2: (term(), map()) -> map()
merge/2: (map(), map()) -> map()
is_key/2: (term(), map()) -> boolean()
new/0: () -> %{}
keys/1: (%{optional(k) => term()}) -> [k]
values/1: (%{optional(term()) => v}) -> [v]
to_list/1: (%{optional(k) => v}) -> [{k, v}]
to_list/1: (term()) -> [{dynamic(), dynamic()}]
from_list/1: ([{k, v}]) -> %{optional(k) => v}

module :supervisor
start_link/2: (module(), term()) -> started()
start_link/3: (tuple(), module(), term()) -> started()
start_child/2: (term(), term()) -> started_child()

module :gen_server
start/3 start_link/3: (module(), term(), list()) -> started()
start/4 start_link/4: (tuple(), module(), term(), list()) -> started()
call/2: (term(), term()) -> dynamic()
call/3: (term(), term(), timeout()) -> dynamic()
cast/2: (term(), term()) -> :ok

# These answer differently for a name that is not there, and callers nearly always know that it is.
module :ets
info/1: (term()) -> [{atom(), dynamic()}] or dynamic(:undefined)
info/2: (term(), atom()) -> dynamic()

module :proplists
get_value/2: (term(), list()) -> dynamic()
get_value/3: (term(), list(), a) -> dynamic() or a

module :unicode
characters_to_binary/1: (binary() or maybe_improper_list()) -> binary() or dynamic({:error or :incomplete, binary(), term()})
characters_to_list/1: (binary() or maybe_improper_list()) -> [char()] or dynamic({:error or :incomplete, list(), term()})
characters_to_binary/3: (binary() or maybe_improper_list(), term(), term()) -> binary() or dynamic({:error or :incomplete, binary(), term()})
characters_to_nfc_binary/1 characters_to_nfd_binary/1 characters_to_nfkc_binary/1
  characters_to_nfkd_binary/1: (binary() or maybe_improper_list()) -> binary() or dynamic({:error, binary(), term()})
characters_to_nfc_list/1 characters_to_nfd_list/1 characters_to_nfkc_list/1
  characters_to_nfkd_list/1: (binary() or maybe_improper_list()) -> [char()] or dynamic({:error, list(), term()})

module :unicode_util
gc/1 cp/1: (term()) -> dynamic(maybe_improper_list() or {:error, term()})

module :binary
split/2: (binary(), byte_pattern()) -> one_or_two(binary())
split/3: (binary(), byte_pattern(), [:global]) -> non_empty_list(binary())
split/3: (binary(), byte_pattern(), list()) -> dynamic([binary()])
match/2: (binary(), byte_pattern()) -> {non_neg_integer(), non_neg_integer()} or :nomatch
matches/2: (binary(), byte_pattern()) -> dynamic([{non_neg_integer(), non_neg_integer()}])
compile_pattern/1: (binary() or [binary()]) -> dynamic({atom(), reference()})

module :timer
tc/1: ((() -> a)) -> {integer(), a}
