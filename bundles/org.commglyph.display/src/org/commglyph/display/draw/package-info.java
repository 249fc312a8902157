/** Shapes in pixels, and the surfaces that show them. Colours are 0xAARRGGBB. */
@NonNullByDefault
package org.commglyph.display.draw;

import org.eclipse.jdt.annotation.NonNullByDefault;
