package org.commglyph.display.draw;

/** A screen or a file. It makes no decision of layout, so that all show the same picture. */
public interface Surface {
    void draw(Shape.Box box);

    void draw(Shape.Line line);

    void draw(Shape.Text text);

    void draw(Shape.Bitmap bitmap);
}
