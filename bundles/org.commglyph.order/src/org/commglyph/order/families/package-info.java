/** Which sends of different ranks are one act of the program. */
@NonNullByDefault
package org.commglyph.order.families;

import org.eclipse.jdt.annotation.NonNullByDefault;
