defmodule Abstract.Cache do
  use GenServer

  def start_link(_), do: GenServer.start_link(__MODULE__, [], name: __MODULE__)
  def fetch(key), do: GenServer.call(__MODULE__, {:fetch, key})
  def put(key, value), do: GenServer.cast(__MODULE__, {:put, key, value})
  def size, do: GenServer.call(__MODULE__, :size)

  def renamed(key), do: GenServer.call(__MODULE__, {:get, key}) # warning[unhandled-message]: {:get
  def short(key), do: GenServer.cast(__MODULE__, {:put, key}) # warning[unhandled-message]
  def cast_for_call, do: GenServer.cast(__MODULE__, :size) # warning[unhandled-message]
  def reply_misused, do: String.length(size()) # error[bad-argument]

  def reply_unhandled(key) do
    case fetch(key) do # warning[missing-clause]: :error
      {:ok, value} -> value
    end
  end

  @impl true
  def init(_), do: {:ok, %{entries: %{}, hits: 0}}

  @impl true
  def handle_call({:fetch, key}, _, state), do: {:reply, Map.fetch(state.entries, key), count(state)}
  def handle_call(:size, _, state), do: {:reply, map_size(state.entries), state}
  def handle_call(:misses, _, state), do: {:reply, state.misses, state} # error[missing-key]: :misses
  def handle_call(:last, _, state), do: {:reply, state.last, state}

  @impl true
  def handle_cast({:put, key, value}, state) do
    {:noreply, Map.put(%{state | entries: Map.put(state.entries, key, value)}, :last, key)}
  end

  @impl true
  def handle_info(:clear, state), do: {:noreply, %{state | entrys: %{}}} # error[missing-key]: :entrys
  def handle_info(_, state), do: state # warning[bad-return]

  defp count(state), do: %{state | hits: state.hits + 1}
end

defmodule Abstract.Total do
  use GenServer

  def init(_), do: {:ok, 0}
  def handle_call({:add, n}, _, total), do: {:reply, :ok, total + n}
  def handle_call(:length, _, total), do: {:reply, length(total), total} # error[bad-argument]
end

defmodule Abstract.Servers do
  def by_name, do: GenServer.call(Abstract.Cache, :flush) # warning[unhandled-message]: :flush
  def unknown(server), do: GenServer.call(server, :flush)

  def by_pid do
    {:ok, pid} = GenServer.start_link(Abstract.Total, [])
    GenServer.call(pid, {:add, 1})
    GenServer.call(pid, {:subtract, 1}) # warning[unhandled-message]
  end
end

defmodule Abstract.Mailboxes do
  # $ type request() = {:double, integer(), pid({:doubled, integer()})} or :stop

  # $ () -> :ok receives request()
  def serve do
    receive do
      {:double, n, client} ->
        send(client, {:doubled, 2 * n})
        serve()

      :stop ->
        :ok

      :other -> # warning[dead-clause]
        :ok
    end
  end

  # $ pid(request()) -> integer() receives {:doubled, integer()}
  def ask(server) do
    send(server, {:double, 21, self()})

    receive do
      {:doubled, n} -> n
    end
  end

  # $ pid(request()) -> term() receives :done
  def ask_deaf(server), do: send(server, {:double, 21, self()}) # error[unhandled-message]

  # $ () -> pid(:stop)
  def narrower, do: spawn(&serve/0)

  # $ () -> pid(atom())
  def wider, do: spawn(&serve/0) # error[bad-return]

  # $ () -> binary() receives integer()
  def typed_message do
    receive do
      n -> n # error[bad-return]
    end
  end

  # $ () -> term() receives :done
  def other_mailbox, do: serve() # error[missing-clause]: :done
end

defmodule Abstract.Relay do
  use GenServer

  def init(handler), do: {:ok, %{handler: handler, pending: []}}
  def handle_cast(event, state), do: {:noreply, state.handler.(event, state)}
  def handle_call(:added, _, state), do: {:reply, state.added_by_handler, state}
  def handle_call(:pending, _, state), do: {:reply, state.pendign, state} # warning[missing-key]: did you mean :pending
end

defmodule Abstract.Tally do
  use GenServer

  def start_link, do: GenServer.start_link(__MODULE__, [], name: __MODULE__)
  def init([]), do: {:ok, %{count: 0}}
  def handle_call(:count, _, state), do: {:reply, state.count, state}

  def doubled, do: 2 * GenServer.call(__MODULE__, :count)
  def shouted, do: String.upcase(GenServer.call(__MODULE__, :count)) # error[bad-argument]
end
