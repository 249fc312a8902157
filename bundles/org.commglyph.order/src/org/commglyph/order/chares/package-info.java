/** The logical order of a Charm++ program, whose chares have none of their own. */
@NonNullByDefault
package org.commglyph.order.chares;

import org.eclipse.jdt.annotation.NonNullByDefault;
