using System;

namespace Loikka
{
    public partial struct Point
    {
        public Point(double x, double y) { X = x; Y = y; }
    }

    public partial struct Box
    {
        public Box(double x, double y, double width, double height) { X = x; Y = y; Width = width; Height = height; }
    }

    public partial struct Cell
    {
        public Cell(int col, int row) { Col = col; Row = row; }
    }

    public partial struct TileGrid
    {
        /// <summary>Square cells, with the top left corner of cell 0,0 at x, y.</summary>
        public TileGrid(int cols, int rows, double cell, double x = 0, double y = 0) { Cols = cols; Rows = rows; CellWidth = CellHeight = cell; X = x; Y = y; }
    }

    public partial struct View
    {
        public bool IsGrounded => Grounded != 0;

        /// <summary>Reports whether any of those happened. HasFlag would make garbage on Mono.</summary>
        public bool Has(Events any) => (Events & any) != 0;
    }

    public partial struct Vector3D
    {
        public Vector3D(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    public partial struct Flight
    {
        public bool Has(Wing any) => (Events & any) != 0;
    }

    public static class Stick
    {
        /// <summary>Adds an analogue stick, from -1 to 1. Unless it is 0, it overrides Left and Right.</summary>
        public static Buttons WithAxis(this Buttons held, double axis) =>
            (Buttons)(((int)held & ~0xff00) | ((int)Math.Round(100 * Math.Max(-1, Math.Min(axis, 1))) & 0xff) << 8);
    }
}
