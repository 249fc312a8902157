/** What lies over and above the rows: glyphs, their labels, and lines. */
@NonNullByDefault
package org.commglyph.chart.messages;

import org.eclipse.jdt.annotation.NonNullByDefault;
