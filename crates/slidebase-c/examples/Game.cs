// The game of game.c in C#. In Unity, put the library in Assets/Plugins, and the class Solver works as it is.

using System;
using System.Runtime.InteropServices;

/// One board and goal. Threads may share it.
public sealed class Solver : SafeHandle {
  const string Library = "slidebase";

  [StructLayout(LayoutKind.Sequential)]
  struct Length {
    public int Moves;
    public byte Optimal;
  }

  [DllImport(Library)] static extern int slidebase_open(string folder, string board, string[] options, out Solver solver);
  [DllImport(Library)] static extern void slidebase_close(IntPtr solver);
  [DllImport(Library)] static extern int slidebase_sample(Solver solver, int distance, ulong seed, [Out] ushort[] tiles, UIntPtr count);
  [DllImport(Library)] static extern int slidebase_distance(Solver solver, ushort[] tiles, UIntPtr count, out Length length);
  [DllImport(Library)] static extern int slidebase_hint(Solver solver, ushort[] tiles, UIntPtr count, out byte letter);
  [DllImport(Library)] static extern int slidebase_solve(Solver solver, ushort[] tiles, UIntPtr count, out IntPtr moves, out Length length);
  [DllImport(Library)] static extern int slidebase_move(Solver solver, [In, Out] ushort[] tiles, UIntPtr count, byte letter);
  [DllImport(Library)] static extern void slidebase_free(IntPtr text);
  // Not `string`: the runtime would free the library's own text.
  [DllImport(Library)] static extern IntPtr slidebase_error_message();

  Solver() : base(IntPtr.Zero, true) {}

  public override bool IsInvalid => handle == IntPtr.Zero;

  protected override bool ReleaseHandle() {
    slidebase_close(handle);
    return true;
  }

  static void Check(int status) {
    if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringAnsi(slidebase_error_message()));
  }

  /// `options` are names and values in turn.
  public static Solver Open(string folder, string board, params string[] options) {
    Array.Resize(ref options, options.Length + 1);
    Check(slidebase_open(folder, board, options, out Solver solver));
    return solver;
  }

  public void Shuffle(ushort[] tiles, int distance, ulong seed) =>
    Check(slidebase_sample(this, distance, seed, tiles, (UIntPtr)tiles.Length));

  public void Move(ushort[] tiles, char letter) => Check(slidebase_move(this, tiles, (UIntPtr)tiles.Length, (byte)letter));

  public int Distance(ushort[] tiles) {
    Check(slidebase_distance(this, tiles, (UIntPtr)tiles.Length, out Length length));
    return length.Moves;
  }

  public char Hint(ushort[] tiles) {
    Check(slidebase_hint(this, tiles, (UIntPtr)tiles.Length, out byte letter));
    return (char)letter;
  }

  public string Solve(ushort[] tiles) {
    Check(slidebase_solve(this, tiles, (UIntPtr)tiles.Length, out IntPtr moves, out Length length));
    string text = Marshal.PtrToStringAnsi(moves);
    slidebase_free(moves);
    return text;
  }
}

static class Game {
  const int Side = 3;

  /// Returns whether the puzzle is solved.
  static bool Show(Solver solver, ushort[] tiles) {
    for (int cell = 0; cell < tiles.Length; cell++) {
      Console.Write((tiles[cell] == 0 ? "." : tiles[cell].ToString()) + (cell % Side == Side - 1 ? "\n" : " "));
    }
    int left = solver.Distance(tiles);
    Console.WriteLine($"{left} to go");
    return left == 0;
  }

  static void Play(Solver solver, ushort[] tiles, char key) {
    try {
      if (key == 'S') Console.WriteLine(solver.Solve(tiles));
      else solver.Move(tiles, key == 'H' ? solver.Hint(tiles) : key);
    } catch (InvalidOperationException refusal) {
      Console.WriteLine(refusal.Message);
    }
  }

  static void Main(string[] arguments) {
    var tiles = new ushort[Side * Side];
    using (Solver solver = Solver.Open(":memory:", "3x3", "metric", "tiles")) {
      solver.Shuffle(tiles, 12, arguments.Length > 0 ? ulong.Parse(arguments[0]) : 1);
      while (!Show(solver, tiles)) {
        int key;
        do key = Console.Read(); while (key >= 0 && char.IsWhiteSpace((char)key));
        if (key < 0) return;
        Play(solver, tiles, char.ToUpperInvariant((char)key));
      }
    }
  }
}
