/** A user's place in a chart, and what they can do there. It knows no toolkit. */
@NonNullByDefault
package org.commglyph.explore;

import org.eclipse.jdt.annotation.NonNullByDefault;
