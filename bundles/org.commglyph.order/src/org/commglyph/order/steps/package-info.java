/** Logical time: steps that respect happened-before and put equivalent sends side by side. See docs/logical-time.md. */
@NonNullByDefault
package org.commglyph.order.steps;

import org.eclipse.jdt.annotation.NonNullByDefault;
