# The shapes of Ecto and LiveView, in small.
defmodule Ecto.Changeset do
  defstruct [:errors]
end

defmodule Ecto.Repo do
  @callback get(term(), term(), keyword()) :: term()

  defmacro __using__(_) do
    quote do
      @behaviour Ecto.Repo
      def get(queryable, id, options \\ []), do: Process.get({queryable, id, options})
      def get!(queryable, id), do: Process.get({queryable, id})
      def all(queryable), do: Process.get(queryable)
      def insert(struct), do: Process.get(struct)
    end
  end
end

defmodule Frameworks.Repo do
  use Ecto.Repo
end

defmodule Frameworks.User do
  defstruct [:name]

  alias Frameworks.Repo

  def name(id), do: Repo.get(__MODULE__, id).name # warning[unhandled-value]: nil
  def misspelt(id), do: Repo.get!(__MODULE__, id).nmae # error[missing-key]: did you mean :name
  def selected(query, id), do: Repo.get!(query, id).anything
  def names, do: Enum.map(Repo.all(__MODULE__), & &1.title) # error[missing-key]: :title
  def created(name), do: Repo.insert(%__MODULE__{name: name}).name # error[missing-key]
  def built(fields), do: struct(__MODULE__, fields).title # error[missing-key]: :title
  def of_module(module) do
    _ = module.__struct__
    Atom.to_string(module)
  end
end

defmodule Frameworks.Socket do
  defstruct assigns: %{}, redirected: nil

  @type t :: %__MODULE__{assigns: map(), redirected: nil | tuple()}

  def assign(%__MODULE__{} = socket, key, value), do: %{socket | assigns: Map.put(socket.assigns, key, value)}
  def assign(%{__changed__: _} = assigns, key, value), do: Map.put(assigns, key, value)
  def assign(other, _key, _value), do: raise(ArgumentError, "no socket: #{inspect(other)}")

  def assign(socket, pairs), do: Enum.reduce(pairs, socket, fn {key, value}, acc -> assign(acc, key, value) end)

  def navigate(socket, to), do: put_redirect(socket, {:live, to})

  defp put_redirect(%__MODULE__{redirected: nil} = socket, to), do: %{socket | redirected: to}
  defp put_redirect(%__MODULE__{}, _to), do: raise(ArgumentError, "already redirected")
end

defmodule Frameworks.Page do
  alias Frameworks.Socket

  @spec mount(Socket.t()) :: {:ok, Socket.t()}
  def mount(socket), do: {:ok, socket |> Socket.assign(count: 0) |> Socket.assign(:user, nil)}

  @spec leave(Socket.t()) :: Socket.t()
  def leave(socket), do: Socket.navigate(socket, "/")

  def swapped(socket), do: Socket.assign(:count, socket, 1) # warning[bad-argument]: :count

  @spec new(:socket | :user) :: Socket.t() | %Frameworks.User{}
  def new(kind), do: Process.get(kind)

  def chosen, do: new(:socket).assigns

  @spec narrow(atom()) :: binary()
  def narrow(value), do: inspect(value)

  def wrapper(value), do: narrow(value)
  def through_wrapper, do: wrapper(1) # warning[bad-argument]
end

defmodule Frameworks.Machine do
  @behaviour :gen_statem

  def callback_mode, do: :handle_event_function
  def init(data), do: {:ok, :idle, data}
  def handle_event(:internal, :start, :idle, data), do: {:next_state, :running, data}
end

defmodule Frameworks.Query do
  defstruct [:preloads]

  def preload_owner(%__MODULE__{} = query), do: %{query | preloads: [:owner]}
  def preload_owner(record), do: Process.get(record)

  def owner(record), do: preload_owner(record).owner
  def of_query, do: preload_owner(%__MODULE__{}).owner # error[missing-key]

  def forever(map), do: map_size(if map, do: map, else: Process.sleep(:infinity))
end
