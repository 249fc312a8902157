/** Numbers, names and failures as people read them. */
@NonNullByDefault
package org.commglyph.trace.text;

import org.eclipse.jdt.annotation.NonNullByDefault;
