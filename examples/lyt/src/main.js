import { createApp } from 'vue';
import Overview from './Overview.lyt';
import Todos from './Todos.lyt';

createApp(Todos).mount('#todos');
createApp(Overview).mount('#overview');
