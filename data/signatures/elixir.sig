# The rest of Elixir's standard library, where a result depends on an argument or a spec says too little.

type one_or_two(a) = [a | []] or [a, a]
type struct_named(m) = dynamic(struct())
type pattern() = binary() or [binary()] or %Regex{} or tuple()

# Whether a process may decline to start, or start with more than its pid, is up to its own code.
type started() = {:ok, pid()} or {:error, dynamic()} or dynamic(:ignore)
type started_child() = {:error, dynamic()} or dynamic({:ok, pid() or :undefined} or {:ok, pid() or :undefined, term()} or :ignore)

module Kernel
inspect/1: (term()) -> binary()
inspect/2: (term(), list()) -> binary()
struct/1 struct!/1: (m and (atom() or struct())) -> struct_named(m)
struct/2 struct!/2: (m and (atom() or struct()), Enumerable.t()) -> struct_named(m)
get_in/2: (term(), non_empty_list(term())) -> dynamic()
put_in/3: (term(), non_empty_list(term()), term()) -> dynamic()
update_in/3: (term(), non_empty_list(term()), (dynamic() -> term())) -> dynamic()
pop_in/2: (term(), non_empty_list(term())) -> {dynamic(), dynamic()}
get_and_update_in/3: (term(), non_empty_list(term()), (dynamic() -> term())) -> {dynamic(), dynamic()}
=~/2: (binary(), binary() or %Regex{}) -> boolean()
**/2: (integer(), non_neg_integer()) -> integer()
**/2: (number(), number()) -> dynamic(number())

# Every module has it.
module Module
__info__/1: (:module) -> atom()
__info__/1: (:md5 or :exports_md5) -> binary()
__info__/1: (:functions or :macros) -> [{atom(), arity()}]
__info__/1: (:attributes or :compile or :deprecated) -> dynamic(list())
__info__/1: (:struct) -> dynamic(list() or nil)

module Function
identity/1: (a) -> a

module IO
inspect/1: (a) -> a
inspect/2: (a, list()) -> a

module String
split/2: (binary(), pattern()) -> non_empty_list(binary())
split/3: (binary(), pattern(), [{:parts, 2} | []]) -> one_or_two(binary())
split/3: (binary(), pattern(), [{:parts, term()}]) -> non_empty_list(binary())
split/3: (binary(), pattern(), keyword()) -> [binary()]
first/1 last/1: ("") -> nil
first/1 last/1: (binary() and not "") -> binary()
first/1 last/1: (binary()) -> binary() or nil
at/2: (binary(), integer()) -> binary() or dynamic(nil)
to_charlist/1: (binary()) -> [char()]

module Regex
run/2: (%Regex{}, binary()) -> non_empty_list(binary()) or nil
run/3: (%Regex{}, binary(), [{:capture, term()}]) -> [binary()] or nil
run/3: (%Regex{}, binary(), keyword()) -> [dynamic(binary() or {integer(), integer()})] or nil
scan/2: (%Regex{}, binary()) -> [non_empty_list(binary())]
scan/3: (%Regex{}, binary(), [{:capture, term()}]) -> [[binary()]]
scan/3: (%Regex{}, binary(), keyword()) -> [[dynamic(binary() or {integer(), integer()})]]
named_captures/2: (%Regex{}, binary()) -> %{optional(binary()) => binary()} or nil
split/2: (%Regex{}, binary()) -> non_empty_list(binary())
split/3: (%Regex{}, binary(), [{:parts, 2} | []]) -> one_or_two(binary())
split/3: (%Regex{}, binary(), [{:parts or :on or :include_captures, term()}]) -> non_empty_list(binary())
split/3: (%Regex{}, binary(), keyword()) -> [binary()]

module Integer
parse/1: (binary()) -> {integer(), binary()} or :error
parse/2: (binary(), 2..36) -> {integer(), binary()} or :error

module Float
parse/1: (binary()) -> {float(), binary()} or :error
round/1 ceil/1 floor/1: (float()) -> float()
round/2 ceil/2 floor/2: (float(), 0..15) -> float()

module System
get_env/1: (binary()) -> binary() or nil
get_env/2: (binary(), a and (binary() or nil)) -> binary() or a
cmd/2: (binary(), [binary()]) -> {binary(), non_neg_integer()}

module Application
get_env/2: (atom(), term()) -> dynamic()
get_env/3: (atom(), term(), a) -> dynamic() or a
spec/1: (atom()) -> keyword() or dynamic(nil)
spec/2: (atom(), atom()) -> dynamic()

module Process
get/1 delete/1: (term()) -> dynamic()
get/2: (term(), a) -> dynamic() or a
put/2: (term(), term()) -> dynamic()
sleep/1: (:infinity) -> none()
sleep/1: (non_neg_integer()) -> :ok
whereis/1: (atom()) -> pid() or nil or dynamic(port())
info/1: (pid()) -> keyword() or dynamic(nil)
info/2: (pid(), list()) -> [{dynamic(), dynamic()}] or dynamic(nil)
info/2: (pid(), atom() or tuple()) -> {dynamic(), dynamic()} or dynamic(nil)

module Path
join/2: (IO.chardata(), IO.chardata()) -> binary()

module Task
async/1: ((() -> a)) -> %Task{optional(:result) => a}
yield/1: (%Task{optional(:result) => a}) -> {:ok, dynamic(a)} or nil or dynamic({:exit, term()})
yield/2: (%Task{optional(:result) => a}, timeout()) -> {:ok, dynamic(a)} or nil or dynamic({:exit, term()})
shutdown/1: (%Task{optional(:result) => a}) -> {:ok, dynamic(a)} or nil or dynamic({:exit, term()})
shutdown/2: (%Task{optional(:result) => a}, timeout() or :brutal_kill) -> {:ok, dynamic(a)} or nil or dynamic({:exit, term()})
await/1: (%Task{optional(:result) => a}) -> dynamic(a)
await/2: (%Task{optional(:result) => a}, timeout()) -> dynamic(a)
async_stream/2: (Enumerable.t(a), (a -> b)) -> stream({:ok, b}) or dynamic(function())
async_stream/3: (Enumerable.t(a), (a -> b), keyword()) -> stream({:ok, b}) or dynamic(function())

module Agent
get/2: (Agent.agent(), (dynamic() -> a)) -> a
get/3: (Agent.agent(), (dynamic() -> a), timeout()) -> a
get_and_update/2: (Agent.agent(), (dynamic() -> {a, term()})) -> a
get_and_update/3: (Agent.agent(), (dynamic() -> {a, term()}), timeout()) -> a

module GenServer
start/2 start_link/2: (module(), term()) -> started()
start/3 start_link/3: (module(), term(), keyword()) -> started()
call/2: (GenServer.server(), term()) -> dynamic()
call/3: (GenServer.server(), term(), timeout()) -> dynamic()
cast/2: (GenServer.server(), term()) -> :ok
whereis/1: (GenServer.server()) -> pid() or nil or dynamic({atom(), atom()})

module Supervisor
start_link/2: (atom() or list(), term()) -> started()
start_link/3: (module(), term(), keyword()) -> started()
start_child/2: (Supervisor.supervisor(), term()) -> started_child()

module DynamicSupervisor
start_link/1: (keyword()) -> started()
start_link/2: (module(), term()) -> started()
start_link/3: (module(), term(), keyword()) -> started()
start_child/2: (Supervisor.supervisor(), term()) -> started_child()

module URI
parse/1: (binary() or %URI{}) -> %URI{host: binary() or nil} and URI.t()

# These take any term, and libraries keep structs in their trees, although Macro.t() has none.
module Macro
to_string/1: (term()) -> binary()
escape/1: (term()) -> dynamic()
prewalk/2 postwalk/2: (term(), (dynamic() -> term())) -> dynamic()
prewalk/3 postwalk/3: (term(), b, (dynamic(), b -> {term(), b})) -> {dynamic(), b}
traverse/4: (term(), b, (dynamic(), b -> {term(), b}), (dynamic(), b -> {term(), b})) -> {dynamic(), b}

# Each `unquote` expands to this.
module :elixir_quote
shallow_validate_ast/1: (a) -> a

# The compiler's passes, which tools call. Inference would read the whole compiler, and find no more.
module :elixir
string_to_tokens/5: (list(), integer(), integer(), term(), list()) -> dynamic({:ok or :error, term()} or {:ok, term(), term()})
tokens_to_quoted/3: (list(), term(), list()) -> dynamic({:ok or :error, term()} or {:ok, term(), term()})
string_to_quoted!/5: (list(), integer(), integer(), term(), list()) -> dynamic()

module :elixir_expand
expand/3: (term(), tuple(), map()) -> dynamic({term(), term(), term()})

module String.Tokenizer.Security
unicode_lint_warnings/1: (list()) -> dynamic(list())

module :elixir_parser
parse/1: (list()) -> dynamic({:ok or :error, term()})
