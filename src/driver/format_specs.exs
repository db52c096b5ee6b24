# Reads records of "WIDTH SPEC", each ended by a zero byte, and writes the formatted specs likewise.
[input, output] = System.argv()

formatted =
  for record <- input |> File.read!() |> String.split(<<0>>, trim: true) do
    [width, spec] = String.split(record, " ", parts: 2)
    [Code.format_string!(spec, line_length: String.to_integer(width)), 0]
  end

File.write!(output, formatted)
