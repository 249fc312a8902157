/** Our own product. Nothing here is installed into a user's Trace Compass. */
@NonNullByDefault
package org.commglyph.branding;

import org.eclipse.jdt.annotation.NonNullByDefault;
