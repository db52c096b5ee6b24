-module(counter).
-behaviour(gen_server).
-export([start_link/0, read/0, reset/0, shout/0, init/1, handle_call/3, handle_cast/2]).

start_link() -> gen_server:start_link({local, ?MODULE}, ?MODULE, [], []).
read() -> gen_server:call(?MODULE, read).
reset() -> gen_server:call(?MODULE, reset). % warning[unhandled-message]: reset
shout() -> binary_to_list(read()). % error[bad-argument]

init([]) -> {ok, #{items => []}}.

handle_call(read, _From, State = #{items := Items}) -> {reply, length(Items), State}.

handle_cast(clear, State) -> {noreply, State#{itmes := []}}. % error[missing-key]: did you mean items
