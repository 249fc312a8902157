/** Lays out the timeline as shapes, and says what lies under a point. */
@NonNullByDefault
package org.commglyph.chart;

import org.eclipse.jdt.annotation.NonNullByDefault;
