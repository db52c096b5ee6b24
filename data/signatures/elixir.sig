# The rest of Elixir's standard library, where a result depends on an argument or a spec says too little.

type pattern() = binary() or [binary()] or %Regex{} or tuple()

module Kernel
inspect/1: (term()) -> binary()
inspect/2: (term(), list()) -> binary()
struct/1 struct!/1: (atom() or struct()) -> dynamic(struct())
struct/2 struct!/2: (atom() or struct(), Enumerable.t()) -> dynamic(struct())
=~/2: (binary(), binary() or %Regex{}) -> boolean()
**/2: (integer(), non_neg_integer()) -> integer()
**/2: (number(), number()) -> dynamic(number())

module Function
identity/1: (a) -> a

module IO
inspect/1: (a) -> a
inspect/2: (a, list()) -> a

module String
split/2: (binary(), pattern()) -> non_empty_list(binary())
split/3: (binary(), pattern(), [{:parts, term()}]) -> non_empty_list(binary())
split/3: (binary(), pattern(), keyword()) -> [binary()]
first/1 last/1: ("") -> nil
first/1 last/1: (binary()) -> binary() or dynamic(nil)
at/2: (binary(), integer()) -> binary() or dynamic(nil)
to_charlist/1: (binary()) -> [char()]

module Regex
run/2: (%Regex{}, binary()) -> non_empty_list(binary()) or nil
run/3: (%Regex{}, binary(), keyword()) -> [dynamic(binary() or {integer(), integer()})] or nil
scan/2: (%Regex{}, binary()) -> [non_empty_list(binary())]
scan/3: (%Regex{}, binary(), keyword()) -> [[dynamic(binary() or {integer(), integer()})]]
named_captures/2: (%Regex{}, binary()) -> map() or nil
split/2: (%Regex{}, binary()) -> non_empty_list(binary())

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

module Application
get_env/2: (atom(), term()) -> dynamic()
get_env/3: (atom(), term(), term()) -> dynamic()

module Process
get/1 delete/1: (term()) -> dynamic()
get/2 put/2: (term(), term()) -> dynamic()

module Path
join/2: (IO.chardata(), IO.chardata()) -> binary()

module Task
async/1: ((() -> a)) -> %Task{optional(:result) => a}
await/1: (%Task{optional(:result) => a}) -> dynamic(a)
await/2: (%Task{optional(:result) => a}, timeout()) -> dynamic(a)

module Agent
get/2: (Agent.agent(), (dynamic() -> a)) -> a
get/3: (Agent.agent(), (dynamic() -> a), timeout()) -> a
get_and_update/2: (Agent.agent(), (dynamic() -> {a, term()})) -> a
get_and_update/3: (Agent.agent(), (dynamic() -> {a, term()}), timeout()) -> a

module GenServer
start/2 start_link/2: (module(), term()) -> GenServer.on_start()
start/3 start_link/3: (module(), term(), keyword()) -> GenServer.on_start()
call/2: (GenServer.server(), term()) -> dynamic()
call/3: (GenServer.server(), term(), timeout()) -> dynamic()
cast/2: (GenServer.server(), term()) -> :ok
