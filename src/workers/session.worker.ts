import { expose } from "comlink";
import { openDatabase } from "../store";
import { LibraryHost } from "./library-host";
import { SessionHost } from "./session-host";

const database = openDatabase();
expose({ library: new LibraryHost(database), session: new SessionHost(database) });
