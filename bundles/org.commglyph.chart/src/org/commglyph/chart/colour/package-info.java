/** What the intervals' colours stand for. */
@NonNullByDefault
package org.commglyph.chart.colour;

import org.eclipse.jdt.annotation.NonNullByDefault;
