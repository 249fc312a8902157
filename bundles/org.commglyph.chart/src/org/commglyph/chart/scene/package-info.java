/** What a picture is of: the place in a run, the rows, the look, and the things that can be selected. */
@NonNullByDefault
package org.commglyph.chart.scene;

import org.eclipse.jdt.annotation.NonNullByDefault;
